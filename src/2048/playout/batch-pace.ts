import { BATCH_GAMES } from '../engine/offsets.js';
import type { Size } from '../rules/size.js';

/** Keeps a batch of large fields to about a megabyte of text. */
const MOST_CELLS = 2 ** 18;
/** Batches thin out as a range of games ends, so a range is worth several of them. */
const MOST_GAMES_WANTED = 4 * BATCH_GAMES;
/** Each range ends in hundreds of nearly empty batches, so even a quick program's ranges should last about this long. */
export const RANGE_SECONDS = 2;
/** A batch's positions should cost this many times what the bot takes for a batch of any size. */
const WORK_OVER_WAIT = 10;

/** Sizes batches by the clock. A search takes its time for each position, but a neural network for each batch. */
export class BatchPace {
  /** The most positions for the next batch. It starts low, and doubles while answers come well within their limit. */
  width = 1;
  private readonly widest: number;
  private quickest = Number.POSITIVE_INFINITY;
  private readonly totals = { batches: 0, positions: 0, seconds: 0 };
  /** The batches of the largest size so far. */
  private fullest = { size: 0, batches: 0, seconds: 0 };

  constructor(
    { rows, columns }: Size,
    private readonly limitSeconds: number,
  ) {
    this.widest = Math.min(BATCH_GAMES, Math.ceil(MOST_CELLS / (rows * columns)));
  }

  note(positions: number, seconds: number): void {
    if (seconds > this.limitSeconds / 4) this.width = Math.ceil(positions / 2);
    else if (seconds < this.limitSeconds / 8) this.width = Math.max(this.width, Math.min(2 * positions, this.widest));
    // The first batch may have waited for a program to start.
    if (this.quickest < Number.POSITIVE_INFINITY) {
      this.totals.batches++;
      this.totals.positions += positions;
      this.totals.seconds += seconds;
      if (positions > this.fullest.size) this.fullest = { size: positions, batches: 0, seconds: 0 };
      if (positions === this.fullest.size) {
        this.fullest.batches++;
        this.fullest.seconds += seconds;
      }
    }
    this.quickest = Math.min(this.quickest, seconds);
  }

  /** How many games are worth playing side by side, after these. Undefined if the batches were too small to tell. */
  gamesWanted(games: number): number | undefined {
    const { batches, positions, seconds } = this.totals;
    if (positions <= batches) return undefined;
    // The quickest batch is taken for one of a single position, and the mean one shows what each further one costs.
    const perPosition = Math.max(1e-9, (seconds - batches * this.quickest) / (positions - batches));
    const wanted = Math.ceil((WORK_OVER_WAIT * (this.quickest - perPosition)) / perPosition);
    // A larger range is mostly played in full batches, so those tell its time better than the mean one does.
    const { fullest } = this;
    const secondsPerGame = (fullest.seconds / fullest.batches / fullest.size) * (positions / games);
    return Math.max(1, Math.min(wanted, MOST_GAMES_WANTED), Math.floor(RANGE_SECONDS / Math.max(1e-6, secondsPerGame)));
  }
}
