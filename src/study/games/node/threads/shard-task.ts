import type { BotFile } from '../../../../2048/external/node/bot-file.js';
import type { TaskContext } from '../../../../2048/external/node/bot-pool.js';
import { beat } from '../../../../2048/external/node/heartbeat.js';
import { supervised } from '../../../../2048/external/node/supervise.js';
import { createShardPlayer, type Shard, type ShardPlayer, type ShardResult } from '../../shard.js';

export interface ShardTask {
  shard: Shard;
  /** Undefined for a built-in bot. */
  bot: BotFile | undefined;
  /** Shared memory, where the thread counts the moves played so far. */
  moves: Float64Array;
}

const playBuiltIn = createShardPlayer();
/** By the path and the hash of the user's bot. */
const players = new Map<string, ShardPlayer>();
let currentTask: TaskContext;

export async function runTask(task: ShardTask & TaskContext): Promise<ShardResult> {
  const { shard, bot, moves, heartbeat } = task;
  currentTask = task;
  // Tinypool numbers its threads from 1, which leaves the first workspace to the main thread.
  if (bot?.network) bot.network.workspace = (await import('tinypool')).workerId;
  beat(heartbeat);
  const onMoves = (count: number): void => {
    moves[0] = count;
    beat(heartbeat);
  };
  if (!bot) return playBuiltIn(shard, { onMoves });
  return supervised(bot.name, async (signal) => {
    const key = bot.path + bot.hash;
    const playShard = players.get(key) ?? (await playerWith(bot));
    players.set(key, playShard);
    return playShard(shard, { signal, onMoves });
  });
}

async function playerWith(file: BotFile): Promise<ShardPlayer> {
  // Imported only here, which saves a few megabytes on each thread that plays built-in bots.
  const { openBot } = await import('../../../../2048/external/node/open-bot.js');
  const { checkUnchanged, versionOf } = await import('../../../../2048/external/node/bot-file.js');
  const play = await openBot(file, () => currentTask);
  if (!file.command && !file.network) checkUnchanged(file);
  return createShardPlayer([{ ...file, play, version: versionOf(file) }]);
}
