// What each thread of the pool runs.

import { type BotFile, checkUnchanged, versionOf } from '../../../2048/bots/node/bot-file.js';
import { type Reply, replyOf } from '../../../2048/bots/node/errand.js';
import { guarded } from '../../../2048/bots/node/guard.js';
import { importBot } from '../../../2048/bots/node/import-bot.js';
import { readBot } from '../../../2048/bots/node/modules.js';
import { beat, beating, type Pulse } from '../../../2048/bots/node/pulse.js';
import { hasStrategy } from '../../../2048/bots/own.js';
import { createShardPlayer, type Shard, type ShardPlayer, type ShardResult } from '../../shard.js';

export interface Task {
  shard: Shard;
  bot: BotFile | undefined;
  /** Shared memory, where the thread keeps the moves played so far. */
  moves: Float64Array;
  pulse: Pulse;
}

const playBuiltIn = createShardPlayer();
/** By the path of the user's bot that each plays with. */
const players = new Map<string, ShardPlayer>();
/** Of the task in hand. */
let pulse: Pulse;

export default function runTask(task: Task): Promise<Reply<ShardResult>> {
  const { shard, bot, moves } = task;
  pulse = task.pulse;
  beat(pulse);
  const onMoves = (count: number): void => {
    moves[0] = count;
    beat(task.pulse);
  };
  if (!bot) return replyOf(playBuiltIn(shard, { onMoves }));
  const playOwn = async (signal: AbortSignal): Promise<ShardResult> => {
    const playShard = players.get(bot.path) ?? (await addBot(bot));
    return playShard(shard, { signal, onMoves });
  };
  return replyOf(guarded(bot.name, playOwn));
}

async function addBot(file: BotFile): Promise<ShardPlayer> {
  const bot = readBot(file.name, file.path);
  const play = hasStrategy(bot) ? bot.play : beating(await importBot(file), () => pulse);
  checkUnchanged(file);
  const player = createShardPlayer([{ ...bot, play, version: versionOf(file) }]);
  players.set(file.path, player);
  return player;
}
