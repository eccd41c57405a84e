// The first answer: quick on a field of any size, and seldom good.

import { MAX_TANK } from '../game.js';
import { ChainField } from '../kernel/chain-field.js';
import type { Cell, RuleSet, State } from '../rules.js';
import { type Bounds, offer, type Puzzle } from './puzzle.js';

/** Bursts each blob that is still there, the largest first, and offers the clicks if the tank pays for them. */
export function sweep({ state, blobs, countsBonus, idealTank }: Puzzle, bounds: Bounds): void {
  // Under the judge's rules a click on an empty cell is free, so the tank tells when a blob has gone.
  const field = startField(state, 'judge', MAX_TANK);
  const click = new Int32Array(2);
  const clicks: Cell[] = [];
  for (let need = 1; need < state.burst; need++) {
    for (const blob of blobs) {
      if (blob.need !== need) continue;
      click[0] = blob.row;
      click[1] = blob.column;
      for (field.clickAll(click); MAX_TANK - field.tank > clicks.length; field.clickAll(click)) clicks.push(blob);
    }
  }
  const tanks = tanksAfter(state, clicks);
  if ([state.tank, ...tanks.slice(0, -1)].includes(0)) return;
  offer(bounds, countsBonus ? idealTank - tanks[tanks.length - 1] : clicks.length, clicks);
}

/** The tank after each of the clicks. */
export function tanksAfter(state: State, clicks: readonly Cell[]): number[] {
  const beyondField = Math.max(0, state.tank - MAX_TANK);
  const field = startField(state, state.rules, state.tank - beyondField);
  const click = new Int32Array(2);
  return clicks.map(({ row, column }) => {
    click[0] = row;
    click[1] = column;
    field.clickAll(click);
    return field.tank + beyondField;
  });
}

function startField({ board, burst }: State, rules: RuleSet, tank: number): ChainField {
  const side = board.length;
  const blobs = new Uint8Array(side * side);
  for (const [row, sizes] of board.entries()) blobs.set(sizes, row * side);
  const field = new ChainField(side, rules);
  field.start({ side, tank, burst, blobs });
  return field;
}
