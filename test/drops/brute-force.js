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
        // The rule sets differ only in the bonus, so one graph serves them all.
        const { state, ticks } = click({ board: field.board, burst, rules: 'arcade', tank: 1 }, row, column);
        return [{ to: fieldOf(state.board), bursts: ticks.reduce((sum, tick) => sum + tick.bursts.length, 0) }];
      }),
    );
    return field.moves;
  };
  return { start: fieldOf(start), movesFrom };
}

/** For each length of a chain up to `longest`, its drops. The list is written out in full, unlike in the source. */
export function dropsByBursts(bonus = '3,6,...', longest) {
  const list = [0, ...(bonus.match(/\d+/g) ?? []).map(Number)];
  while (bonus.endsWith('...') && list.at(-1) < longest) list.push(2 * list.at(-1) - list.at(-2));
  return Array.from({ length: longest + 1 }, (_, bursts) => list.filter((listed) => listed <= bursts).length - 1);
}

/** Generous, mean, irregular and finite lists are all common. */
export function randomBonus(random) {
  const widest = 1 + random.below(5);
  const list = [1 + random.below(4)];
  for (let more = random.below(4); more > 0; more--) list.push(list.at(-1) + 1 + random.below(widest));
  const bonus = [`${list},...`, `${list}`, 'none', '1,...'][[0, 0, 0, 0, 1, 1, 2, 3][random.below(8)]];
  return { bonus, clearBonus: [0, 1, 2, 50][random.below(4)] };
}

/** Tries every click of the graph, breadth first. Null if no clearing exists. */
export function bruteForce(
  { board, burst, rules, tank, bonus, clearBonus = 1 },
  { graph = fieldGraph(board, burst), stopAtFirst = false } = {},
) {
  const earned = dropsByBursts(bonus, board.length ** 2);
  let best = null;
  const fullestTank = new Map();
  for (let clicks = 0, layer = [[graph.start, tank]]; layer.length > 0; clicks++) {
    for (const [field, left] of layer) {
      if (field.isCleared) best = { clicks: best?.clicks ?? clicks, tank: Math.max(best?.tank ?? 0, left) };
    }
    if (best && stopAtFirst) break;
    const next = [];
    for (const [field, before] of layer) {
      for (const { to, bursts } of before > 0 && !field.isCleared ? graph.movesFrom(field) : []) {
        const left = before - 1 + (rules === 'arcade' ? earned[bursts] + (to.isCleared ? clearBonus : 0) : 0);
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
