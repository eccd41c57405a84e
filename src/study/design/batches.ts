import type { OwnBot } from '../../2048/bots/own.js';
import { isPersonName } from '../../2048/bots/table.js';
import { MAX_COUNT } from '../../2048/rules/settings.js';
import { sum } from '../../core/lists.js';
import { Dispatcher } from '../games/dispatcher.js';
import { checkRow, type Row } from '../games/setup.js';
import type { Runner } from '../games/shard.js';
import type { Tally } from '../games/tally.js';
import { type Candidate, type Evidence, likelyMoves } from './candidate.js';

/** Games 0 to `games - 1` of a seed. */
export interface Batch {
  row: Row;
  games: number;
  /** The work of one game: see `gameWork`. */
  work: number;
  /** Gets the batch's unbroken run of games from 0, even if play was stopped. */
  onTally(tally: Tally): void;
}

/** The search, or the confirmation after it. */
export interface Stage {
  runner: Runner;
  signal: AbortSignal;
  /** Called before play: this much more work will bring the stage's progress to `share`. */
  onPlan(work: number, share: number): void;
  /** Called as each shard ends, with its games and its work. */
  onShard(games: number, work: number): void;
}

const SHARD_WORK = 0.2;

/** No game is capped, since the time limit stops those that would never end. */
export function rowFor({ rules, goal }: Candidate, bot: string | OwnBot): Row {
  return checkRow({ ...rules, goal, maxMoves: MAX_COUNT }, bot);
}

/**
 * About the seconds that one game takes on one core. Games are shared out by this and never by the clock, so that a
 * seed gives the same design on every machine.
 */
export function gameWork(candidate: Candidate, evidence: Evidence, { bot, setup }: Row): number {
  const { rows, columns } = candidate.rules;
  // A user's bot may take any time, so it is assumed to be slow.
  const cost = bot.simple
    ? 1
    : isPersonName(setup.bot) || bot.person
      ? Math.max(bot.cost, 30)
      : Math.max(bot.cost, 100);
  // A lost game is assumed to last half as long as a win.
  const share = (1 + (evidence.wins.count + 1) / (evidence.games + 1)) / 2;
  return share * likelyMoves(candidate, evidence) * cost * 8e-8 * Math.sqrt((rows * columns) / 16);
}

/** Plays the batches in the order given, so that the most important are done if the signal aborts. */
export async function playBatches(batches: readonly Batch[], seed: number, stage: Stage): Promise<void> {
  const sized = batches.map(({ row, games, work }) => {
    const shardGames = Math.max(1, Math.round(SHARD_WORK / work));
    return { row, seed, games, shardGames };
  });
  const dispatcher = new Dispatcher(sized, (at, games) => stage.onShard(games, games * batches[at].work));
  await dispatcher.run(stage.runner, { signal: stage.signal });
  for (const [at, tally] of dispatcher.tallies().entries()) batches[at].onTally(tally);
}

export function workOf(batches: readonly Batch[]): number {
  return sum(batches.map(({ games, work }) => games * work));
}
