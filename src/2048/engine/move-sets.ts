// Engines name a move by its direction, an index into KEYS, and keep a set of moves as bits with L lowest.
import type { Random } from '../../core/random.js';
import { KEYS, type Key } from '../rules/move.js';

const MEMBERS = /* @__PURE__ */ Array.from({ length: 16 }, (_, set) =>
  [0, 1, 2, 3].filter((direction) => set & (1 << direction)),
);

const KEY_LISTS = /* @__PURE__ */ MEMBERS.map((directions) => Object.freeze(directions.map((at) => KEYS[at])));

export function directionsIn(set: number): readonly number[] {
  return MEMBERS[set];
}

export function setOf(keys: readonly Key[]): number {
  return keys.reduce((set, key) => set | (1 << KEYS.indexOf(key)), 0);
}

export function bestOf(ratings: number[]): number {
  return setOf(KEYS.filter((_, direction) => ratings[direction] === Math.max(...ratings)));
}

export function anyOf(set: number, random: Random): number {
  return MEMBERS[set][random.below(MEMBERS[set].length)];
}

/** The list is shared, and so frozen. */
export function keysIn(set: number): readonly Key[] {
  return KEY_LISTS[set];
}
