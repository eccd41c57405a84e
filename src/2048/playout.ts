import type { Rank } from './tiles.js';

export const ENDINGS = ['won', 'lost', 'capped'] as const;
/** An index into ENDINGS. They are tested in this order, after a move's new tile has appeared. */
export type Ending = 0 | 1 | 2;
export const Ending = { won: 0, lost: 1, capped: 2 } as const;

/** Games `first` to `first + count - 1` of a seed. */
export interface GameRange {
  seed: number;
  first: number;
  count: number;
}

/** How one game went. A playout reuses one object for all of its games. */
export class Outcome {
  game = 0;
  ending: Ending = Ending.lost;
  score = 0;
  moves = 0;
  topRank: Rank = 0;
  /** For each rank up to the top one, the moves played until a tile of at least that rank stood on the field. */
  readonly movesToRank = new Float64Array(64);

  set(game: number, ending: Ending, score: number, moves: number, topRank: Rank): this {
    this.game = game;
    this.ending = ending;
    this.score = score;
    this.moves = moves;
    this.topRank = topRank;
    return this;
  }
}

/** A way to play games under fixed settings. All ways give the same outcomes, though not in the same order. */
export interface Playout {
  /** Yields every few milliseconds, with the moves played since it last did. */
  play(range: GameRange, onGame: (outcome: Outcome) => void): Generator<number, void>;
}
