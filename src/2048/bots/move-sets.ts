// The tuned paths name a move by its direction, an index into KEYS, and keep a set of moves as bits with L lowest.
import type { Random } from '../../core/random.js';
import { KEYS, type Key } from '../rules.js';

const MEMBERS = /* @__PURE__ */ Array.from({ length: 16 }, (_, set) =>
  [0, 1, 2, 3].filter((direction) => set & (1 << direction)),
);

export function directionsIn(set: number): readonly number[] {
  return MEMBERS[set];
}

export function setOf(keys: Key[]): number {
  return keys.reduce((set, key) => set | (1 << KEYS.indexOf(key)), 0);
}

export function bestOf(ratings: number[]): number {
  return setOf(KEYS.filter((_, direction) => ratings[direction] === Math.max(...ratings)));
}

export function anyOf(set: number, random: Random): number {
  return MEMBERS[set][random.below(MEMBERS[set].length)];
}
