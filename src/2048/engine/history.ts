import { reachOf } from '../rules/undos.js';
import type { Field } from './field.js';

/** The earlier fields of a game, as far back as its undos reach. */
export class History {
  /** Both are rings, in which a position's place follows from its number of moves. They grow as they are used. */
  private readonly ranks: Uint8Array[] = [];
  private readonly scores: number[] = [];

  /** Call it before each move. `moves` have been played. */
  save(field: Field, moves: number): void {
    const place = moves % reachOf(field.rules.undos);
    if (place < this.ranks.length) this.ranks[place].set(field.ranks());
    else this.ranks.push(field.ranks().slice());
    this.scores[place] = field.score();
  }

  /** Puts the field back as it was after so many moves. */
  restore(field: Field, moves: number): void {
    const place = moves % reachOf(field.rules.undos);
    field.load(this.ranks[place], this.scores[place]);
  }
}
