import { pause } from '../core/pacing.js';
import type { Random } from '../core/random.js';
import type { Problem } from './problem.js';

export interface Shrinking<Test> {
  problem: Problem<Test>;
  random: Random;
  /** Whether the solution fails on a test as it did at first. `isSimplest` says that no simpler one has failed. */
  stillFails(test: Test, input: string, isSimplest: boolean): Promise<boolean>;
  /** Asked before each edit. */
  shouldStop(): boolean;
}

/** At first each pass tries only this many edits, so that no pass spends long on a part that another could cut. */
const FIRST_DEPTH = 6;
/** `descend` gives up after this many runs in a row without a gain. Only a large test has that many edits. */
const MAX_RUNS_WITHOUT_GAIN = 250;
/** Only a result of this many lines is worth a restart. A longer one most likely needs its size to fail. */
const RESTART_LINES = { above: 9, upTo: 30 };
const RESTARTS = 30;

/**
 * Takes edits that make a failing test simpler and keep it failing. If the result is still long, it restarts from
 * random variations of the best test.
 */
export async function shrink<Test>(shrinking: Shrinking<Test>, failing: Test): Promise<void> {
  const { problem, random, stillFails, shouldStop } = shrinking;
  let best = weighed(problem, failing);
  const passed = new Set<number>();
  let runsWithoutGain = 0;
  const givesUp = (): boolean => runsWithoutGain >= MAX_RUNS_WITHOUT_GAIN || shouldStop();

  async function fails(candidate: Weighed<Test>): Promise<boolean> {
    const key = hashOf(candidate.input);
    if (passed.has(key)) return false;
    const isSimplest = isLighter(candidate, best);
    const failed = await stillFails(candidate.test, candidate.input, isSimplest);
    runsWithoutGain = failed ? 0 : runsWithoutGain + 1;
    if (!failed) passed.add(key);
    else if (isSimplest) best = candidate;
    return failed;
  }

  async function descend(current: Weighed<Test>): Promise<void> {
    for (let depth = FIRST_DEPTH; !givesUp(); ) {
      const before = current;
      let hasMoreEdits = false;
      for (const pass of problem.passes) {
        let edits = pass(current.test);
        for (let at = 0; at < Math.min(depth, edits.length) && !givesUp(); ) {
          await pause();
          const candidate = weighed(problem, edits[at]());
          if (isLighter(candidate, current) && (await fails(candidate))) {
            // The larger edits would most likely pass again, so go on from the same place in the new list.
            current = candidate;
            edits = pass(current.test);
          } else at++;
        }
        hasMoreEdits ||= edits.length > depth;
      }
      if (current === before && !hasMoreEdits) return;
      if (current.lines > 0.9 * before.lines) depth *= 2;
    }
  }

  await descend(best);
  for (let restart = 0; restart < RESTARTS && !shouldStop(); restart++) {
    if (best.lines <= RESTART_LINES.above || best.lines > RESTART_LINES.upTo) return;
    const variation = weighed(problem, problem.vary(best.test, random));
    if (await fails(variation)) await descend(variation);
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
