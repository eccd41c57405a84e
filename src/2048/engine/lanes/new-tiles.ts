// The lane kernel's new tiles: chance.ts for 16 games at once.

import type { Rules } from '../../rules/rules.js';
import type { Size } from '../../rules/size.js';
import { drawWords, narrowed, scaledWords, type Words, widened, wordsAtLeast } from './draws.js';
import { linesOf } from './lines.js';
import * as at from './offsets.js';
import type { SimdWriter, Value } from './simd-writer.js';

/** Adds what follows a move, whose first tile always has room and is drawn by `firstWords`. Returns the top new rank. */
export function addNewTiles(code: SimdWriter, rules: Rules, emptyCells: Value, firstWords: Words): Value {
  const topRank = addTile(code, rules, firstWords, widened(code, emptyCells));
  if (rules.newTiles > 1) {
    code.store(at.EMPTY_CELLS, code.subtract(emptyCells, code.bytes(1)));
    code.repeat(rules.newTiles - 1, 1, () => code.accumulate('max', topRank, addFurtherTile(code, rules)));
  }
  return topRank;
}

/** Returns the tile's rank. A lane without room gets 0, and draws no word. */
function addFurtherTile(code: SimdWriter, rules: Rules): Value {
  const emptyCells = code.load(at.EMPTY_CELLS);
  const isFull = code.equal(emptyCells, code.zeros());
  code.store(at.EMPTY_CELLS, code.andNot(code.subtract(emptyCells, code.bytes(1)), isFull));
  const bounds = widened(code, emptyCells);
  const hasRoom = wordsAtLeast(code, bounds, 1);
  countTiles(code, 0, hasRoom);
  const [words] = drawWords(code, 1, hasRoom);
  return code.andNot(addTile(code, rules, words, bounds, hasRoom), isFull);
}

/** `bounds` are the numbers of empty cells. Returns the tile's rank. */
function addTile(code: SimdWriter, rules: Rules, words: Words, bounds: Words, hasRoom?: Words): Value {
  const leftOver = words.map((word, quarter) => code.multiply32(word, bounds[quarter]));
  const rank = drawRank(code, rules, leftOver, hasRoom);
  placeTile(code, rules.size, scaledWords(code, words, bounds), rank);
  return rank;
}

function drawRank(code: SimdWriter, { spawn: odds, merge }: Rules, words: Words, hasRoom?: Words): Value {
  let rank = code.bytes(merge.rankOf(odds[0].tile));
  for (let kind = 1; kind < odds.length; kind++) {
    const isThisOrLarger = wordsAtLeast(code, words, odds[kind - 1].threshold).map((mask, quarter) =>
      hasRoom ? code.and(mask, hasRoom[quarter]) : mask,
    );
    countTiles(code, kind, isThisOrLarger);
    rank = code.max(rank, code.and(narrowed(code, isThisOrLarger), code.bytes(merge.rankOf(odds[kind].tile))));
  }
  return rank;
}

/** The score is worked out from the tiles placed. `appears` is all ones for each game that gets one. */
function countTiles(code: SimdWriter, kind: number, appears: Words): void {
  for (const [quarter, mask] of appears.entries()) {
    const counter = at.SPAWNED + 64 * kind + 16 * quarter;
    code.store(counter, code.subtract32(code.load(counter), mask));
  }
}

/** Puts `rank` on the empty cell that has `emptiesBefore` others before it. */
function placeTile(code: SimdWriter, size: Size, emptiesBefore: Value, rank: Value): void {
  const [rows] = linesOf(size);
  const zero = code.zeros();
  code.repeat(rows.count, rows.stride, (base) => {
    for (const address of rows.addresses) {
      const cell = code.load(address, base);
      const isTarget = code.equal(code.or(cell, emptiesBefore), zero);
      code.accumulate('add', emptiesBefore, code.equal(cell, zero));
      code.store(address, code.or(cell, code.and(rank, isTarget)), base);
    }
  });
}
