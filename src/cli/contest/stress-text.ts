// The result of a stress test, for a terminal. A solution's output is untrusted: it may be endless or hold escapes.
import { lineCount } from '../../contest/shrink.js';
import type { StressFailure, StressResult } from '../../contest/stress.js';
import { type Difference, judgedLines, type Verdict } from '../../contest/verdict.js';
import { counted, printable } from '../../core/wording.js';

const VERDICT_NAMES: Record<Verdict, string> = {
  AC: 'accepted',
  WA: 'wrong answer',
  PE: 'only white space differs',
  RE: 'run-time error',
  TLE: 'time limit exceeded',
};
const MAX_INPUT_LINES = 200;
const MAX_ANSWER_LINES = 24;
const LONGEST_LINE = 160;

/** `paint` colours the verdict. */
export function drawStressResult(result: StressResult, paint: (verdict: Verdict) => string): string {
  const verdict = `${paint(result.verdict)} (${VERDICT_NAMES[result.verdict]})`;
  if (result.verdict === 'AC') {
    return `${verdict} on ${result.files ? counted(result.runs, 'file') : `${counted(result.runs, 'run')}, seed ${result.seed}`}\n`;
  }
  const source = result.file === undefined ? `run ${result.runs}, shape ${result.shape}` : fileLabel(result.file);
  const paragraphs = [`${verdict} on ${source}, seed ${result.seed}`, ...failureParagraphs(result)];
  return `${paragraphs.join('\n\n')}\n`;
}

export function fileLabel(file: string): string {
  return file === '-' ? '<stdin>' : printable(file);
}

function failureParagraphs(failure: StressFailure): string[] {
  const { input, expected, actual, difference, stderr, originalLines, notes } = failure;
  const lines = lineCount(input);
  const shrunk = lines < originalLines ? `, shrunk from ${originalLines}` : '';
  const cut = lines > MAX_INPUT_LINES ? '; --save-failure keeps them all' : '';
  const firstShown = Math.max(0, (difference?.line ?? 0) - MAX_ANSWER_LINES + 2);
  return [
    block(`Input (${counted(lines, 'line')}${shrunk}${cut})`, input, 0, MAX_INPUT_LINES),
    block('Expected', expected, firstShown, MAX_ANSWER_LINES),
    block('Actual', actual, firstShown, MAX_ANSWER_LINES),
    ...(difference ? [differenceLine(difference)] : []),
    ...(stderr.trim()
      ? [block('Standard error', stderr, Math.max(0, lineCount(stderr) - MAX_ANSWER_LINES), MAX_ANSWER_LINES)]
      : []),
    ...notes,
  ];
}

/** Lines are not indented, so that an input can be copied as it stands. */
function block(title: string, text: string, first: number, most: number): string {
  const lines = judgedLines(text);
  const shown = lines.slice(first, first + most).map((line) => safe(line, 0));
  const gap = (count: number): string[] => (count > 0 ? [`[${counted(count, 'more line')}]`] : []);
  const body = [...gap(Math.min(first, lines.length)), ...shown, ...gap(lines.length - first - most)];
  return `${title}:\n${lines.length > 0 ? body.join('\n') : '[nothing]'}`;
}

function differenceLine({ line, column, expected, actual }: Difference): string {
  const described = (text: string | null): string => {
    if (text === null) return 'the end of the output';
    return text === '' ? 'a blank line' : `"${safe(text, Math.max(0, column - LONGEST_LINE / 2))}"`;
  };
  const place = expected && actual ? `line ${line}, column ${column}` : `line ${line}`;
  return `First difference, at ${place}: expected ${described(expected)}, found ${described(actual)}.`;
}

function safe(line: string, from: number): string {
  const part = line
    .slice(from, from + LONGEST_LINE)
    .split('\t')
    .map(printable)
    .join('\t');
  return `${from > 0 ? '...' : ''}${part}${line.length > from + LONGEST_LINE ? '...' : ''}`;
}
