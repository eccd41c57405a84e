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
  /** A test that is like this one but need be no smaller, from which shrinking may get further. */
  vary(test: Test, random: Random): Test;
  /** Ranks tests of as many lines: the first number that differs decides, and less is simpler. */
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
  /** A heavy shape takes a solution long, so it gets fewer turns. */
  heavy?: boolean;
  /**
   * Added since the first release. So that a seed keeps its other tests, it stays out of the draws and the rounds, and
   * gets one turn in a series.
   */
  added?: boolean;
  make(random: Random, side: number): Test;
}

/** Lists edits of one kind, the boldest first. Each gives a legal test, which is within the limits if `test` is. */
export type Pass<Test> = (test: Test) => Edit<Test>[];
export type Edit<Test> = () => Test;
