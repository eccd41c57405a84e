// Makes levels by a seeded walk: a field that is too hard gets a larger blob, and one that is too easy a smaller.
import { checkWhole } from '../../core/input-error.js';
import { checkSeed, createRandom, drawSeed, type Random } from '../../core/random.js';
import { type Settings, withDefaults } from '../board.js';
import { type Board, EMPTY, type State } from '../rules.js';
import { type Limits, runUntil } from './deadline.js';
import { narrow } from './narrow.js';
import { type Bounds, createPuzzle, firstBounds, mostClicks } from './puzzle.js';

export interface LevelOptions extends Settings, Limits {
  /** The fewest clicks that are to clear the level. */
  clicks: number;
  /** The field's side. Default: 6. */
  size?: number;
  /** Default: drawn. */
  seed?: number;
  onProgress?: (progress: LevelProgress) => void;
}

export interface LevelProgress {
  seconds: number;
  /** How many fields have been tried. */
  tried: number;
}

/** A state to play from, with the proof's result. */
export interface Level extends State {
  clicks: number;
  solution: [row: number, column: number][];
  seed: number;
  /** As in a `Solution`. */
  blobClicksOnly: boolean;
}

export const LEVEL_SECONDS = 30;
export const LEVEL_SIZE = { usual: 6, most: 40 } as const;
export const MOST_LEVEL_CLICKS = 10_000;
const MOST_BYTES = 2 ** 28;
/** A field is given this much work to show a clearing that is short enough, and then this much for the proof. */
const WORK = { finding: 1_000_000, proving: 40_000_000 } as const;

/** A level whose fewest clicks are proved to be `clicks`. Null if none can exist, or none was found in time. */
export async function findLevel(options: LevelOptions): Promise<Level | null> {
  const settings = withDefaults(options);
  const { size = LEVEL_SIZE.usual, seed = drawSeed(), maxSeconds = LEVEL_SECONDS, signal } = options;
  const clicks = checkWhole(options.clicks, 'the number of clicks', 1, MOST_LEVEL_CLICKS);
  checkWhole(size, 'the field size', 1, LEVEL_SIZE.most);
  const random = createRandom(checkSeed(seed));
  if (clicks > mostLevelClicks(size, settings)) return null;

  const state = { board: randomBoard(size, settings.burst, random), ...settings };
  let level: Level | null = null;
  let tried = 0;
  function* walk(): Generator<unknown, void> {
    for (; ; tried++) {
      const bounds = yield* measure(state, clicks);
      if (bounds.clicks?.length === clicks && bounds.floor === clicks) {
        const solution = bounds.clicks.map(({ row, column }): [number, number] => [row, column]);
        level = { ...state, clicks, solution, seed, blobClicksOnly: state.rules === 'arcade' };
        return;
      }
      const isTooHard = !bounds.clicks || bounds.ceiling > clicks;
      const steps = 1 + random.below(Math.ceil(size ** 2 / 36));
      for (let step = 0; step < steps; step++) (isTooHard ? ease : harden)(state, random);
      yield;
    }
  }
  await runUntil(walk(), { maxSeconds, signal }, (seconds) => options.onProgress?.({ seconds, tried }));
  return level;
}

/** No level of these settings takes more clicks: the tank would run dry, or the blobs would all have burst. */
export function mostLevelClicks(size: number, settings: Required<Settings>): number {
  return Math.min(mostClicks(settings, size ** 2), size ** 2 * (settings.burst - 1));
}

/** Narrows the bounds on a field's fewest clicks just far enough to compare them with `wanted`. */
function* measure(state: State, wanted: number): Generator<unknown, Bounds> {
  const puzzle = createPuzzle(state, 'clicks');
  const bounds = firstBounds(puzzle);
  bounds.ceiling = Math.min(bounds.ceiling, wanted + 1);
  let work = 0;
  for (const slice of narrow(puzzle, bounds, MOST_BYTES)) {
    work += slice;
    if (bounds.ceiling < wanted || work > (bounds.clicks ? WORK.proving : WORK.finding)) break;
    yield;
  }
  return bounds;
}

function randomBoard(size: number, burst: number, random: Random): Board {
  return Array.from({ length: size }, () => Array.from({ length: size }, () => random.below(burst)));
}

/** Grows a blob. Now and then it takes one away or adds one instead, so that the walk cannot get stuck. */
function ease({ board, burst }: State, random: Random): void {
  const [row, column] = [board[random.below(board.length)], random.below(board.length)];
  if (row[column] !== EMPTY && row[column] < burst - 1) row[column]++;
  else if (random.below(4) === 0) row[column] = row[column] === EMPTY ? burst - 1 : EMPTY;
}

function harden({ board }: State, random: Random): void {
  const [row, column] = [board[random.below(board.length)], random.below(board.length)];
  if (row[column] > 1) row[column]--;
  else if (random.below(4) === 0) row[column] = row[column] === EMPTY ? 1 : EMPTY;
}
