import { InputError } from '../../core/input-error.js';
import type { Rank } from '../rules/merge.js';
import { RANKS } from '../rules/offsets.js';
import { BATCH_GAMES, VALUES_PER_OUTCOME } from './offsets.js';

/** Games `first` to `first + count - 1` of a seed. */
export interface GameRange {
  seed: number;
  first: number;
  count: number;
}

/** What happened in a slice of play. Its arrays may be views of a kernel's memory, and are reused for the next. */
export class Outcomes {
  /** About how many moves were played. */
  moves = 0;
  /** How many games ended. */
  games = 0;

  constructor(
    /** For each of those: the values that offsets.ts lists. */
    readonly values: Float64Array = new Float64Array(BATCH_GAMES * VALUES_PER_OUTCOME),
    /** For each rank, how many games reached it. */
    readonly reached: Int32Array = new Int32Array(RANKS),
    /** For each rank in turn, room for BATCH_GAMES values: the moves that each of those games took to reach it. */
    readonly movesToRank: Float64Array = new Float64Array(RANKS * BATCH_GAMES),
    /** For each game that ended, the moves that undos took back. */
    readonly movesUndone: Float64Array = new Float64Array(BATCH_GAMES),
  ) {}

  clear(): void {
    this.moves = 0;
    this.games = 0;
    this.reached.fill(0);
  }

  addGame(score: number, moves: number, topRank: Rank, ending: number, game: number, movesUndone = 0): void {
    this.movesUndone[this.games] = movesUndone;
    this.values.set([score, moves, topRank, ending, game], VALUES_PER_OUTCOME * this.games++);
  }

  addRank(rank: Rank, moves: number): void {
    this.movesToRank[rank * BATCH_GAMES + this.reached[rank]++] = moves;
  }
}

/** A way to play games under fixed rules. All ways give the same outcomes, though not in the same order. */
export interface Playout {
  /** Yields at least every few milliseconds. */
  play(range: GameRange): Generator<Outcomes, void>;
  /** What a user's bot was last asked for, in case it has failed. */
  movesAsked?(): AskedMove[];
  /** How many games the next range should hold, if it plays them faster side by side. */
  readonly gamesWanted?: number;
}

export interface AskedMove {
  game: number;
  /** From 1. */
  move: number;
}

export function checkScore(score: number, game: number): number {
  if (score <= Number.MAX_SAFE_INTEGER) return score;
  throw new InputError(`the score of game ${game} passed 2^53 - 1; use smaller tiles or fewer moves`);
}
