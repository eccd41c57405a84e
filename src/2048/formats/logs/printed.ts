// Cuts what a program printed into records: boards with prompts between them, or lines of `name=value`.

import { BAR, isRule } from '../../../core/text/board/drawn.js';
import type { Line } from '../../../core/text/text-lines.js';
import { cellIn, cellTextsIn, type LogRecord, recordOf } from './record.js';
import { FEWEST_CELLS } from './steps.js';

type Entry = [name: string, value: string];

const NAMED_VALUE =
  /((?:[Ff]inal )?\p{L}[\p{L}\d_]*)['"]?(?:\s*[:=]\s*['"]?|\s+#?(?=\d))((?:\w+\()?[[(][-\d\s,.[\]()]+|\d{1,3}(?:,\d{3})+\b|[^\s,;'"}]+)/gu;
const LIST = /\[[-\d\s,.[\]]+\]/g;
const KEY = /\b(?:left|right|up|down)\b(?![)\]]|.*\b(?:left|right|up|down)\b)|(?<=(?:^|[?:>])\s*)[a-z](?=\s*$)/i;
/** What stands between a row and the words beside it. */
const PANEL = /(?<=[\d.|+│-]) {2,}(?!none)(?=\p{L}{3})/iu;
/** Terminals' colours. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: the escape character is what it looks for
const ESCAPES = /\x1b\[[\d;?]*[a-z]/gi;

/** The values in a line such as `Score: 12` or `step=3 board=[2, 0, 0, 4]`, and the key that it names. */
export function valuesInText(text: string): Entry[] {
  const named = Array.from(text.matchAll(NAMED_VALUE), ([, name, value]): Entry => [name, value]);
  const lists = Array.from(
    text.replace(NAMED_VALUE, '').matchAll(LIST),
    ([list], at): Entry => [`list ${at + 1}`, list],
  );
  const [key] = KEY.exec(text) ?? [];
  return [...named, ...lists, ...(key ? [['key', key] as Entry] : [])];
}

export function* lineRecords(lines: Iterable<Line>): Generator<LogRecord, void> {
  for (const { line, text } of lines) yield recordOf(line, text, valuesInText(text));
}

/**
 * A board ends where its rows do. With `heightOf`, which gets its width, it ends after so many rows, whatever blank lines
 * it holds. The words between two boards may belong to
 * either, so each gets them.
 */
export function* boardRecords(lines: Iterable<Line>, heightOf?: (width: number) => number): Generator<LogRecord, void> {
  let board: { line: number; text: string; rows: string[][]; above: Entry[] } | undefined;
  let words: Entry[] = [];
  let [lastLine, width, hasEnded] = [0, 0, false];
  function* finished(): Generator<LogRecord, void> {
    if (!board) return;
    const { line, text, rows, above } = board;
    // Of two values with one name, the one nearer the board counts.
    const below = words.map(([name, value]): Entry => [`${name} below`, value]);
    // A lone row of another width is some other output, such as a move and its points.
    const isBoard = rows.length > 1 || (rows[0].length === width && width >= FEWEST_CELLS);
    if (rows.length > 1) width = rows[0].length;
    yield recordOf(line, text, isBoard ? [['', withoutPadding(rows)], ...above.toReversed(), ...below] : []);
  }
  for (const { line, text: coloured } of lines) {
    const text = coloured.replace(ESCAPES, '');
    hasEnded ||= !heightOf && line > lastLine + 1;
    lastLine = line;
    const [drawn, panel = ''] = text.split(PANEL);
    if (isRule(drawn)) continue;
    // When the keys come from a pipe, no line end follows the prompt.
    const [, prompt = '', rest] = /^(.*[?:>]\s*(?=(?:[^a-z]|none|x)+$)(?=\S+\s+\S))?(.*)$/is.exec(drawn) as string[];
    const row = rowIn(rest);
    if (prompt || !row) {
      words.push(...valuesInText(row ? prompt : text));
      hasEnded = true;
    }
    if (!row) continue;
    if (!board || hasEnded || /^\s*\[\[/.test(rest) || board.rows.length === heightOf?.(board.rows[0].length)) {
      yield* finished();
      board = { line, text, rows: [], above: words };
      [words, hasEnded] = [[], false];
    }
    board.rows.push(row);
    board.above.push(...valuesInText(panel));
  }
  yield* finished();
}

/** Where cells are several lines tall, all but one of each cell's lines are blank. */
function withoutPadding(rows: string[][]): string[][] {
  const height = rows.length / rows[0].length;
  const filled = new Set(rows.flatMap((row, at) => (row.some(Boolean) ? at % height : [])));
  const isTall = Number.isInteger(height) && height > 1 && rows[0].length > 2 && filled.size === 1;
  return isTall ? rows.filter((_, at) => filled.has(at % height)) : rows;
}

function rowIn(text: string): string[] | undefined {
  const parts = text.trim().split(BAR);
  const framed = parts[0] || parts.at(-1) ? parts : parts.slice(1, -1);
  const cells = framed.length > 1 ? framed.map((part) => part.trim()) : cellTextsIn(framed.join(''));
  return cells.length > 1 && !cells.map(cellIn).includes(NaN) ? cells : undefined;
}
