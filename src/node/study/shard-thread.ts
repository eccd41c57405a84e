// What each thread of the pool runs.
import type { OwnBot } from '../../2048/bots/names.js';
import { createShardPlayer, type Shard, type ShardResult } from '../../2048/study/shard.js';
import { InputError } from '../../core/input-error.js';
import { logToStandardError } from './bot-console.js';
import { type BotFile, loadBot } from './bot-modules.js';

export interface Task {
  shard: Shard;
  bot: BotFile | undefined;
  /** Shared memory, where the thread keeps the moves played so far. */
  moves: Float64Array;
}

/** An error would lose its class on the way between threads. */
export type Reply = { result: ShardResult } | { refusal: string };

const ownBots: OwnBot[] = [];
const playShard = createShardPlayer(ownBots);

export default async function runTask({ shard, bot, moves }: Task): Promise<Reply> {
  const onMoves = (count: number): void => {
    moves[0] = count;
  };
  try {
    if (bot && !ownBots.some(({ hash }) => hash === bot.hash)) await addBot(bot);
    return { result: await playShard(shard, { onMoves }) };
  } catch (error) {
    if (error instanceof InputError) return { refusal: error.message };
    throw error;
  }
}

async function addBot({ path, hash }: BotFile): Promise<void> {
  logToStandardError();
  const loaded = await loadBot(path);
  if (loaded.hash !== hash) throw new InputError(`the bot ${path} was changed after it had been loaded`);
  ownBots.push(loaded);
}
