// What the contest kit needs to know of a game. `Test` is one input, parsed.
import type { Random } from '../core/random.js';
import type { Input } from '../core/text/chunks.js';

export interface Problem<Test> {
  /** The judge's limits on a field's side. */
  minSide: number;
  maxSide: number;
  shapes: readonly Shape<Test>[];
  /** Reads any input that `replay` takes. */
  read(bytes: Uint8Array): Test;
  /** Writes a test in the judge's layout. */
  write(test: Test): string;
  answer(input: Input): string;
  /** Throws an `InputError` for the first line that the judge would not give. */
  validate(input: Input): void;
  /** The ways to shrink a test, the most rewarding first. */
  passes: readonly Pass<Test>[];
  /** A random variation of a test, not always smaller, from which shrinking can restart. */
  vary(test: Test, random: Random): Test;
  /** Orders tests that have the same number of lines: the first number that differs decides, and less is simpler. */
  weigh(test: Test): number[];
  /** For a game whose rows can be written in two ways. */
  spacing?: { isSpaced(test: Test): boolean; set(test: Test, spaced: boolean): Test };
}

/** A family of tests that aims at one edge or one mistake. */
export interface Shape<Test> {
  name: string;
  description: string;
  /** The side below which the shape cannot do its job. It gets a smaller one only if the user allows no more. */
  leastSide?: number;
  mostSide?: number;
  /** A solution takes long on a heavy shape, so a series uses it less often. */
  heavy?: boolean;
  /** One test of this shape is enough. It takes no part in the rounds of a series, and is never drawn at random. */
  oncePerSeries?: boolean;
  make(random: Random, side: number): Test;
}

/** Lists edits of one kind, the largest first. Each gives a legal test, which is within the limits if `test` is. */
export type Pass<Test> = (test: Test) => Edit<Test>[];
export type Edit<Test> = () => Test;
