/** Accepted, wrong answer, presentation error, run-time error, time limit exceeded. */
export type Verdict = 'AC' | 'WA' | 'PE' | 'RE' | 'TLE';

/** One run of a solution. */
export interface Run {
  ending: 'finished' | 'crashed' | 'timed-out' | 'flooded';
  /** How it ended, in words, unless it finished. */
  cause?: string;
  output: string;
  /** The end of its standard error. */
  stderr: string;
}

/** Runs a solution on an input. One that prints more than `outputLimit` bytes is stopped. */
export type Submission = (input: string | Uint8Array, outputLimit: number) => Promise<Run>;

export interface Judged extends Run {
  verdict: Verdict;
  expected: string;
}

/** Where two answers first differ, counted from 1. A side is null where its text has ended. */
export interface Difference {
  line: number;
  column: number;
  expected: string | null;
  actual: string | null;
}

const SPARE_OUTPUT = 1048576;

export async function judge(solution: Submission, input: string | Uint8Array, expected: string): Promise<Judged> {
  const run = await solution(input, 4 * expected.length + SPARE_OUTPUT);
  return { ...run, expected, verdict: verdictOf(run, expected) };
}

function verdictOf({ ending, output }: Run, expected: string): Verdict {
  if (ending === 'timed-out') return 'TLE';
  if (ending === 'crashed') return 'RE';
  if (ending === 'flooded') return 'WA';
  if (!firstDifference(expected, output)) return 'AC';
  return withoutSpace(expected) === withoutSpace(output) ? 'PE' : 'WA';
}

/** Ignores what the judge ignores: spaces at the end of a line, CRLF, and a missing final newline. */
export function firstDifference(expectedText: string, actualText: string): Difference | undefined {
  const [expectedLines, actualLines] = [expectedText, actualText].map(judgedLines);
  for (let at = 0; at < Math.max(expectedLines.length, actualLines.length); at++) {
    const [expected, actual] = [expectedLines.at(at) ?? null, actualLines.at(at) ?? null];
    if (expected === actual) continue;
    let same = 0;
    while (expected?.[same] !== undefined && expected[same] === actual?.[same]) same++;
    return { line: at + 1, column: same + 1, expected, actual };
  }
  return undefined;
}

export function judgedLines(text: string): string[] {
  // Without the look-behind, a long run of spaces inside a line would take quadratic time.
  const lines = text.split('\n').map((line) => line.replace(/(?<![ \t\r])[ \t\r]+$/, ''));
  return lines.at(-1) === '' ? lines.slice(0, -1) : lines;
}

function withoutSpace(text: string): string {
  return text.replace(/[ \t-\r]+/g, '');
}
