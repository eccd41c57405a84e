import { pause } from '../core/pacing.js';
import type { Random } from '../core/random.js';
import type { Pass, Problem } from './problem.js';

export interface Shrinking<Test, Failure> {
  problem: Problem<Test>;
  random: Random;
  /** The failure on an input, if it is of the kind that is being shrunk. */
  attempt(input: string): Promise<Failure | undefined>;
  /** Gets each test that is the smallest so far. */
  onSmaller(test: Test, input: string, failure: Failure): void;
  /** Asked before each edit. */
  shouldStop(): boolean;
}

/** At first each pass tries only so many of its boldest edits, so that none spends long on what another could cut. */
const FIRST_DEPTH = 6;
/** So many runs in a row without a gain end a descent. Only a large test has that many edits. */
const PATIENCE = 250;
/** Detours are for a result that is nearly small. Above this range the mistake most likely needs its room. */
const DETOUR_LINES = { above: 9, upTo: 30 };
const DETOURS = 30;

/**
 * Takes edits that make a failing test simpler and keep it failing. Where that ends too high, it starts anew from
 * random variations of the best test.
 */
export async function shrink<Test, Failure>(shrinking: Shrinking<Test, Failure>, failing: Test): Promise<void> {
  const { problem, random, shouldStop } = shrinking;
  let best = weighed(problem, failing);
  const passed = new Set<number>();
  let runsWithoutGain = 0;

  async function fails(candidate: Weighed<Test>): Promise<boolean> {
    const key = hashOf(candidate.input);
    if (passed.has(key)) return false;
    const failure = await shrinking.attempt(candidate.input);
    runsWithoutGain = failure ? 0 : runsWithoutGain + 1;
    if (!failure) passed.add(key);
    else if (isLighter(candidate, best)) {
      best = candidate;
      shrinking.onSmaller(candidate.test, candidate.input, failure);
    }
    return failure !== undefined;
  }

  await descend(problem, best, fails, () => runsWithoutGain >= PATIENCE || shouldStop());
  for (let detour = 0; detour < DETOURS && !shouldStop(); detour++) {
    if (best.lines <= DETOUR_LINES.above || best.lines > DETOUR_LINES.upTo) return;
    const variation = weighed(problem, problem.vary(best.test, random));
    if (await fails(variation))
      await descend(problem, variation, fails, () => runsWithoutGain >= PATIENCE || shouldStop());
  }
}

async function descend<Test>(
  problem: Problem<Test>,
  start: Weighed<Test>,
  fails: (candidate: Weighed<Test>) => Promise<boolean>,
  shouldStop: () => boolean,
): Promise<void> {
  let current = start;

  /** Returns whether there were more edits than `depth`. */
  async function runPass(pass: Pass<Test>, depth: number): Promise<boolean> {
    let edits = pass(current.test);
    for (let at = 0; at < Math.min(depth, edits.length) && !shouldStop(); ) {
      await pause();
      const candidate = weighed(problem, edits[at]());
      if (isLighter(candidate, current) && (await fails(candidate))) {
        // The bolder edits would most likely pass again, so go on from the same place in the new list.
        current = candidate;
        edits = pass(current.test);
      } else at++;
    }
    return edits.length > depth;
  }

  for (let depth = FIRST_DEPTH; !shouldStop(); ) {
    const before = current;
    let hasMore = false;
    for (const pass of problem.passes) hasMore = (await runPass(pass, depth)) || hasMore;
    if (current === before && !hasMore) return;
    if (current.lines > 0.9 * before.lines) depth *= 2;
  }
}

export function lineCount(text: string): number {
  let count = text === '' || text.endsWith('\n') ? 0 : 1;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

interface Weighed<Test> {
  test: Test;
  input: string;
  lines: number;
  weight: number[];
}

function weighed<Test>(problem: Problem<Test>, test: Test): Weighed<Test> {
  const input = problem.write(test);
  const lines = lineCount(input);
  return { test, input, lines, weight: [lines, ...problem.weigh(test)] };
}

function isLighter<Test>({ weight }: Weighed<Test>, other: Weighed<Test>): boolean {
  const at = weight.findIndex((value, index) => value !== other.weight[index]);
  return at >= 0 && weight[at] < other.weight[at];
}

/** FNV-1a. Keeping the inputs themselves would take memory, and a collision only skips an edit. */
function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash;
}
