import type { Random } from '../../core/random.js';
import { isWon } from '../rules/ending.js';
import type { Rank } from '../rules/merge.js';
import type { Cell, Position, Tile } from '../rules/move.js';
import { BASIC_RULES, ENDING_RULES, type Rules, usesOnly } from '../rules/rules.js';
import { GeneralField } from './general/general-field.js';
import { PackedField } from './packed/packed-field.js';

/**
 * A field that changes in place, under fixed rules. It trusts its caller. A direction is an index into KEYS, and a set
 * of moves has a bit for each direction.
 */
export interface Field {
  readonly rules: Rules;
  /** Empties it, and sets the score to 0. */
  clear(): void;
  /** Starts anew from these ranks, in row order, and this score, which is 0 by default. */
  load(ranks: Uint8Array, score?: number): void;
  slide(direction: number): void;
  /** On an empty cell. */
  place(tile: Tile): void;
  /** Adds a random tile, with the draw that chance.ts makes: before the first move, or as the only one after a move. */
  spawn(random: Random): Tile;
  /** The same for all the tiles that follow a move. There must be room for `count`. */
  spawnSeveral(count: number, random: Random): Tile[];
  /** As a set. */
  legalMoves(): number;
  /** Those of the legal moves that score most. */
  topScoringMoves(): number;
  score(): number;
  topRank(): Rank;
  emptyCells(): number;
  tileAt(cell: Cell): number;
  /** Every cell's rank in row order, valid until the field next changes. */
  ranks(): Uint8Array;
  /** The field does not count its moves. */
  position(moves: number): Position;
  /** A tuned field may take a session's lines in bulk. */
  readonly bulk?: PackedField['bulk'];
}

/** The packed field is the quicker one above so many cells, and wherever its `bulk` is used. */
const MOST_GENERAL_CELLS = 256;

export function createField(rules: Rules, wantsBulk = false): Field {
  const suitsPacked = wantsBulk || rules.size.rows * rules.size.columns > MOST_GENERAL_CELLS;
  return suitsPacked && usesOnly(rules, [...BASIC_RULES, ...ENDING_RULES])
    ? new PackedField(rules)
    : new GeneralField(rules);
}

/** Whether no move is legal. Without walls a field with an empty cell has one, which spares a large field the search. */
export function isStuck(field: Field): boolean {
  return (field.emptyCells() === 0 || field.rules.walls.length > 0) && field.legalMoves() === 0;
}

export function isWonOn(field: Field): boolean {
  const { rules } = field;
  return isWon({ score: () => field.score(), topTile: () => rules.merge.tileOf(field.topRank()) }, rules);
}
