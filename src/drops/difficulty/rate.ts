import { checkOptions, checkWhole } from '../../core/input-error.js';
import { runPaced } from '../../core/pacing.js';
import { checkSeed, createRandom, drawSeed } from '../../core/random.js';
import { type Rate, rateOf } from '../../core/rate.js';
import { checkState } from '../game.js';
import type { State } from '../rules.js';
import { createPuzzle, mostClicks } from '../solver/puzzle.js';
import type { Solution } from '../solver/solve.js';
import { WHOLE_PROOF_WORK } from '../solver/whole-proof.js';
import { fewestClicks } from './fewest-clicks.js';
import { MODEL } from './players.js';
import { Trial } from './trial.js';

export interface RateOptions {
  /** Default: drawn. */
  seed?: number;
  /** Makes the call reject with the signal's reason. */
  signal?: AbortSignal;
  onProgress?: (progress: { stage: 'playing' | 'solving' }) => void;
}

/** `status` and `blobClicksOnly` say what is proved of `clicks`. */
export interface Rating extends Pick<Solution, 'status' | 'blobClicksOnly'> {
  /** How often the model player clears the board. */
  clearRate: Rate;
  /** The fewest clicks; null if no clearing was found. */
  clicks: number | null;
  games: number;
  seed: number;
}

const GAMES = { least: 100, usual: 10_000 } as const;
const MAX_RATED_SIDE = 40;
/** A player looks over the blobs for each click. Fields that need more looks than this in all get fewer games. */
const MAX_LOOKS = 400_000_000;

/** How hard a board is with its own tank. */
export async function rate(state: State, given?: RateOptions): Promise<Rating> {
  const { seed = drawSeed(), signal, onProgress } = checkOptions(given);
  checkState(state);
  checkWhole(state.board.length, 'the side of a field to rate', 1, MAX_RATED_SIDE);
  checkSeed(seed);
  signal?.throwIfAborted();
  const start = { ...state, board: state.board.map((row) => [...row]) };
  let stage: 'playing' | 'solving' = 'playing';
  function* work(): Generator<unknown, Rating> {
    const { clearRate, games } = yield* playModel(start, seed);
    stage = 'solving';
    const { status, clicks, blobClicksOnly } = yield* fewestClicks(start, WHOLE_PROOF_WORK);
    const isFound = status === 'optimal' || status === 'best-found';
    return { clearRate, clicks: isFound ? clicks.length : null, status, blobClicksOnly, games, seed };
  }
  return runPaced(work(), () => onProgress?.({ stage }), signal);
}

/** The games behind every reported rate. They are the seed's first stream, which no choice of a level draws on. */
export function* playModel(state: State, seed: number): Generator<unknown, Pick<Rating, 'clearRate' | 'games'>> {
  const { blobs, totalNeed, mostBonus } = createPuzzle(state, 'clicks');
  const looks = blobs.length * Math.min(totalNeed, mostClicks(state.tank, blobs.length, mostBonus));
  const games = Math.max(GAMES.least, Math.min(GAMES.usual, Math.floor(MAX_LOOKS / Math.max(1, looks))));
  const trial = new Trial(state, MODEL, createRandom(seed));
  yield* trial.playUpTo(games);
  return { clearRate: rateOf(trial.cleared(state.tank), games), games };
}
