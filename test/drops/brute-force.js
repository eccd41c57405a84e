import fc from 'fast-check';
import { assert, expect } from 'vitest';
import { createRandom } from '../../src/core/random.js';
import { click, isCleared } from '../../src/drops/rules.js';

/** Every field that clicks on blobs, or on any cell, can reach by the plain rules, each found when it is first asked for. */
export function fieldGraph(start, burst, everyCell = false) {
  const fields = new Map();
  const fieldOf = (board) => {
    const key = board.join();
    if (!fields.has(key)) fields.set(key, { board, isCleared: isCleared(board) });
    return fields.get(key);
  };
  const movesFrom = (field) => {
    field.moves ??= field.board.flatMap((sizes, row) =>
      sizes.flatMap((size, column) => {
        if (size === 0 && !everyCell) return [];
        // The rule sets differ only in the bonus, which is all that is left of a tank of 1.
        const { board, tank } = click({ board: field.board, burst, rules: 'arcade', tank: 1 }, row, column).state;
        return [{ to: fieldOf(board), bonus: tank }];
      }),
    );
    return field.moves;
  };
  return { start: fieldOf(start), movesFrom };
}

/** Tries every click of the graph, breadth first. Null if no clearing exists. */
export function bruteForce(
  { board, burst, rules, tank },
  { graph = fieldGraph(board, burst), stopAtFirst = false } = {},
) {
  let best = null;
  const fullestTank = new Map();
  for (let clicks = 0, layer = [[graph.start, tank]]; layer.length > 0; clicks++) {
    for (const [field, left] of layer) {
      if (field.isCleared) best = { clicks: best?.clicks ?? clicks, tank: Math.max(best?.tank ?? 0, left) };
    }
    if (best && stopAtFirst) break;
    const next = [];
    for (const [field, before] of layer) {
      for (const { to, bonus } of before > 0 && !field.isCleared ? graph.movesFrom(field) : []) {
        const left = before - 1 + (rules === 'arcade' ? bonus : 0);
        if (fullestTank.get(to) >= left) continue;
        fullestTank.set(to, left);
        next.push([to, left]);
      }
    }
    layer = next;
  }
  return best;
}

export function expectClearing(start, { clicks, tank }, everyCell = false) {
  const end = clicks.reduce((state, [row, column]) => {
    assert(state.tank > 0, 'a click with an empty tank');
    assert(everyCell || state.board[row][column] > 0, 'a click on an empty cell');
    return click(state, row, column).state;
  }, start);
  expect(isCleared(end.board)).toBe(true);
  expect(end.tank).toBe(tank ?? end.tank);
}

/** A field with up to `blobs` blobs. */
export function scattered(random, side, burst, blobs) {
  const board = Array.from({ length: side }, () => new Array(side).fill(0));
  for (let blob = 0; blob < blobs; blob++) board[random.below(side)][random.below(side)] = 1 + random.below(burst - 1);
  return board;
}

export const randoms = fc.noShrink(fc.noBias(fc.nat())).map(createRandom);
