// The draws that shapes are made of.
import type { Random } from '../core/random.js';

/** From `low` to `high`, both included. */
export function between(random: Random, low: number, high: number): number {
  return low + random.below(high - low + 1);
}

export function oneOf<T>(random: Random, choices: readonly T[]): T {
  return choices[random.below(choices.length)];
}

export function shuffled<T>(random: Random, items: readonly T[]): T[] {
  const result = [...items];
  for (let last = result.length - 1; last > 0; last--) {
    const other = random.below(last + 1);
    [result[last], result[other]] = [result[other], result[last]];
  }
  return result;
}

export function listOf<T>(length: number, make: (index: number) => T): T[] {
  return Array.from({ length }, (_, index) => make(index));
}

export function squareOf(side: number, make: (row: number, column: number) => number): number[][] {
  return listOf(side, (row) => listOf(side, (column) => make(row, column)));
}

export function anyCell(random: Random, side: number): { row: number; column: number } {
  return { row: random.below(side), column: random.below(side) };
}
