// What each thread of the pool runs.

import { logToStandardError } from '../../../2048/bots/node/console.js';
import { type BotFile, loadBot } from '../../../2048/bots/node/modules.js';
import { InputError } from '../../../core/input-error.js';
import { createShardPlayer, type Shard, type ShardPlayer, type ShardResult } from '../../shard.js';

export interface Task {
  shard: Shard;
  bot: BotFile | undefined;
  /** Shared memory, where the thread keeps the moves played so far. */
  moves: Float64Array;
}

/** An error would lose its class on the way between threads. */
export type Reply = { result: ShardResult } | { fault: string };

/** By the path of the user's bot that each plays with. */
const players = new Map<string | undefined, ShardPlayer>([[undefined, createShardPlayer()]]);

export default async function runTask({ shard, bot, moves }: Task): Promise<Reply> {
  const onMoves = (count: number): void => {
    moves[0] = count;
  };
  try {
    const playShard = players.get(bot?.path) ?? (await addBot(bot as BotFile));
    return { result: await playShard(shard, { onMoves }) };
  } catch (error) {
    if (error instanceof InputError) return { fault: error.message };
    throw error;
  }
}

async function addBot({ path, hash }: BotFile): Promise<ShardPlayer> {
  logToStandardError();
  // The pool would wait for ever on a thread that had ended.
  process.exit = () => {
    throw new Error('a bot may not call process.exit');
  };
  const loaded = await loadBot(path);
  if (loaded.hash !== hash) throw new InputError(`the bot ${path} was changed after it had been loaded`);
  const player = createShardPlayer([loaded]);
  players.set(path, player);
  return player;
}
