// Makes levels by a seeded walk: a field that is too hard gets a larger blob, and one that is too easy a smaller.
import { checkObject, checkWhole } from '../../core/input-error.js';
import { checkSeed, createRandom, drawSeed, type Random } from '../../core/random.js';
import { type Board, bonusOf, EMPTY, type State } from '../rules.js';
import { type FullSettings, type Settings, withDefaults } from '../settings.js';
import { mostBonusOf } from '../solver/bonus-bounds.js';
import { type Limits, runUntil } from '../solver/deadline.js';
import { narrow } from '../solver/narrow.js';
import { type Bounds, createPuzzle, firstBounds, isSettled, limited, mostClicks } from '../solver/puzzle.js';
import { proveWhole, WHOLE_PROOF_WORK, wholeBounds } from '../solver/whole-proof.js';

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
export const LEVEL_SIZE = { usual: 6, max: 40 } as const;
export const MAX_LEVEL_CLICKS = 10_000;
/** About how much longer a proof takes with each further click. */
const GROWTH = 3;
const TRIES_PER_CROWDING = 256;
const MAX_BYTES = 2 ** 28;
/** A field is given this much work to show a clearing that is short enough, and then this much for the proof. */
const WORK = { finding: 500_000, proving: 20_000_000 } as const;

/** A level whose fewest clicks are proved to be `clicks`. Null if none can exist, or none was found in time. */
export async function findLevel(options: LevelOptions): Promise<Level | null> {
  const settings = withDefaults(checkObject(options));
  const { size = LEVEL_SIZE.usual, seed = drawSeed(), maxSeconds = LEVEL_SECONDS, signal } = options;
  const clicks = checkWhole(options.clicks, 'the number of clicks', 1, MAX_LEVEL_CLICKS);
  checkWhole(size, 'the field size', 1, LEVEL_SIZE.max);
  const random = createRandom(checkSeed(seed));
  if (clicks > mostLevelClicks(size, settings)) return null;

  const state = { board: randomBoard(size, settings.burst, random), ...settings };
  let level: Level | null = null;
  let tried = 0;
  function* walk(): Generator<unknown, void> {
    for (let crowding = 0; ; tried++) {
      let bounds = yield* measure(state, clicks);
      if (bounds.best?.clicks.length === clicks && bounds.floor === clicks) {
        const solution = bounds.best.clicks.map(({ row, column }): [number, number] => [row, column]);
        // Should the time run out in the whole proof, this level stands.
        level = { ...state, clicks, solution, seed, blobClicksOnly: state.rules === 'arcade' };
        const puzzle = createPuzzle(state, 'clicks');
        bounds = wholeBounds(puzzle, bounds);
        for (const _ of limited(proveWhole(puzzle, bounds, MAX_BYTES), WHOLE_PROOF_WORK)) {
          if (bounds.ceiling < clicks) break;
          yield;
        }
        level = bounds.ceiling < clicks ? null : { ...level, blobClicksOnly: !isSettled(bounds) };
        if (level) return;
      }
      const isTooHard = !bounds.best;
      if (tried % TRIES_PER_CROWDING === 0) crowding = random();
      // The count may be right, but its proof is too long. A sparser field has a shorter one.
      if (bounds.best?.clicks.length === clicks) state.board[random.below(size)][random.below(size)] = EMPTY;
      const nudges = 1 + random.below(Math.ceil(size ** 2 / 36));
      for (let count = 0; count < nudges; count++) nudge(state, isTooHard ? 1 : -1, crowding, random);
      yield;
    }
  }
  await runUntil(walk(), { maxSeconds, signal }, (seconds) => options.onProgress?.({ seconds, tried }));
  return signal?.aborted ? null : level;
}

/** No level of these settings takes more clicks: the tank would run dry, or the blobs would all have burst. */
export function mostLevelClicks(size: number, settings: FullSettings): number {
  const affordable = mostClicks(settings.tank, size ** 2, mostBonusOf(bonusOf(settings)));
  return Math.min(affordable, size ** 2 * (settings.burst - 1));
}

/** Narrows the bounds on a field's fewest clicks just far enough to compare them with `wanted`. */
function* measure(state: State, wanted: number): Generator<unknown, Bounds> {
  const puzzle = createPuzzle(state, 'clicks');
  const bounds = firstBounds(puzzle);
  bounds.ceiling = Math.min(bounds.ceiling, wanted + 1);
  let work = 0;
  for (const slice of narrow(puzzle, bounds, MAX_BYTES)) {
    work += slice;
    const proofWork = work * GROWTH ** (wanted - bounds.floor - 1);
    if (bounds.ceiling < wanted || (work > WORK.finding && (!bounds.best || proofWork > WORK.proving))) break;
    yield;
  }
  return bounds;
}

function randomBoard(size: number, burst: number, random: Random): Board {
  return Array.from({ length: size }, () => Array.from({ length: size }, () => random.below(burst)));
}

/**
 * Changes the size of a random blob. Where it cannot, it may fill the cell, with the chance `crowding`, or empty it:
 * some counts of clicks are met only on sparse fields, and others only on full ones.
 */
function nudge({ board, burst }: State, change: 1 | -1, crowding: number, random: Random): void {
  const [sizes, column] = [board[random.below(board.length)], random.below(board.length)];
  const size = sizes[column] + change;
  if (sizes[column] !== EMPTY && size > 0 && size < burst) sizes[column] = size;
  else if (random.below(4) === 0) sizes[column] = random() >= crowding ? EMPTY : change > 0 ? burst - 1 : 1;
}
