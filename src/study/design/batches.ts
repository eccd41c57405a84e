import type { OwnBot } from '../../2048/bots/own.js';
import { type CheckedBot, isPersonName } from '../../2048/bots/table.js';
import { fitsPeople } from '../../2048/playout/people/people.js';
import { MAX_COUNT } from '../../2048/rules/settings.js';
import { sum } from '../../core/lists.js';
import { Dispatcher } from '../games/dispatcher.js';
import { checkRow, type Row } from '../games/setup.js';
import type { Runner } from '../games/shard.js';
import { NO_GAMES, type Tally } from '../games/tally.js';
import { type Candidate, type Evidence, likelyMoves } from './candidate.js';

/** The first games of a seed, or those that follow `after`. */
export interface Batch {
  row: Row;
  games: number;
  after?: Tally;
  /** The work of one game: see `gameWork`. */
  work: number;
  /** Gets the batch's unbroken run of games from 0, once it is done or play is stopped. */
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
/** A batch whose games are cheap gets extra ones, up to this many games or this much work. */
const CHEAP = { games: 10_000, work: 0.25 };

/** The same stage, for a step that covers only this part of its progress. */
export function partOf(stage: Stage, from: number, to: number): Stage {
  return { ...stage, onPlan: (work, share) => stage.onPlan(work, from + share * (to - from)) };
}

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
  // A lost game is assumed to last half as long as a win.
  const share = (1 + (evidence.wins.count + 1) / (evidence.games + 1)) / 2;
  return share * likelyMoves(candidate, evidence) * moveCost(bot, setup.bot) * 8e-8 * Math.sqrt((rows * columns) / 16);
}

/** As a multiple of a simple bot's. A user's bot may take any time, so it is assumed to be slow. */
export function moveCost(bot: CheckedBot, name: string): number {
  return bot.simple ? 1 : Math.max(bot.cost, isPersonName(name) || bot.person ? 30 : 100);
}

/** Plays the batches in the order given, so that the most important are done if the signal aborts. */
export async function playBatches(batches: readonly Batch[], seed: number, stage: Stage): Promise<void> {
  const sized = batches.map(({ row, games, after = NO_GAMES, work }) => {
    // People play sixteen games at once, in the time that one or two take alone.
    const atOnce = fitsPeople(row.rules, row.bot) ? 16 : 1;
    const shardGames = atOnce * Math.max(1, Math.round(SHARD_WORK / work / atOnce));
    return { row, seed, games: after.games + games, head: { tally: after, from: after.games }, shardGames };
  });
  const unfinished = new Set(batches.keys());
  const dispatcher = new Dispatcher(sized, (at, games) => {
    const tally = dispatcher.tallies()[at];
    if (tally.games === sized[at].games && unfinished.delete(at)) batches[at].onTally(tally);
    stage.onShard(games, games * batches[at].work);
  });
  await dispatcher.run(stage.runner, { signal: stage.signal });
  const tallies = dispatcher.tallies();
  for (const at of unfinished) batches[at].onTally(tallies[at]);
}

export function workOf(batches: readonly Pick<Batch, 'games' | 'work'>[]): number {
  return sum(batches.map(({ games, work }) => games * work));
}

/** Rounds the games down, after adding any that cost next to nothing. `work` is that of one game. */
export function inHundreds(games: number, work: number): number {
  return 100 * Math.floor(Math.max(games, Math.min(CHEAP.games, CHEAP.work / work)) / 100);
}
