// What each thread of the pool runs.

import type { BotFile } from '../../../2048/bots/node/bot-file.js';
import { guarded } from '../../../2048/bots/node/guard.js';
import type { Ties } from '../../../2048/bots/node/open-bot.js';
import { beat } from '../../../2048/bots/node/pulse.js';
import { type Reply, replyOf } from '../../../2048/bots/node/reply.js';
import { createShardPlayer, type Shard, type ShardPlayer, type ShardResult } from '../../shard.js';

export interface Task extends Ties {
  shard: Shard;
  bot: BotFile | undefined;
  /** Shared memory, where the thread keeps the moves played so far. */
  moves: Float64Array;
}

const playBuiltIn = createShardPlayer();
/** By the path and the hash of the user's bot that each plays with. */
const players = new Map<string, ShardPlayer>();
let inHand: Task;

export default function runTask(task: Task & { thread: number }): Promise<Reply<ShardResult>> {
  const { shard, bot, moves } = task;
  inHand = task;
  if (bot?.network) bot.network.seat = 1 + task.thread;
  beat(task.pulse);
  const onMoves = (count: number): void => {
    moves[0] = count;
    beat(task.pulse);
  };
  if (!bot) return replyOf(playBuiltIn(shard, { onMoves }));
  const playOwn = async (signal: AbortSignal): Promise<ShardResult> => {
    const key = bot.path + bot.hash;
    const playShard = players.get(key) ?? (await playerWith(bot));
    players.set(key, playShard);
    return playShard(shard, { signal, onMoves });
  };
  return replyOf(guarded(bot.name, playOwn));
}

async function playerWith(file: BotFile): Promise<ShardPlayer> {
  // Loaded only here, which saves each thread of the built-in bots a few megabytes.
  const { openBot } = await import('../../../2048/bots/node/open-bot.js');
  const { checkUnchanged, versionOf } = await import('../../../2048/bots/node/bot-file.js');
  const play = await openBot(file, () => inHand);
  if (!file.command && !file.network) checkUnchanged(file);
  return createShardPlayer([{ ...file, play, version: versionOf(file) }]);
}
