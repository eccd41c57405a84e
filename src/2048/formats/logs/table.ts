// Cuts a table into records, each value named by the header or else by its column's number.

import { beginsWithLetter } from '../../../core/text/characters.js';
import { cellsOfRow, tableRows } from '../../../core/text/table-rows.js';
import type { Line } from '../../../core/text/text-lines.js';
import { isGrid } from './json.js';
import { cellIn, type LogRecord, recordOf } from './record.js';
import { FEWEST_CELLS } from './steps.js';

export function* tableRecords(lines: Iterable<Line>, separator: string): Generator<LogRecord, void> {
  let header: string[] = [];
  let names: string[] = [];
  let hasData = false;
  for (const { line, text, fault } of tableRows(lines)) {
    // NumPy writes its header as a comment.
    const values = cellsOfRow(text.replace(/^# /, ''), separator);
    const isRepeat = hasData && values.some((name) => name && header.includes(name));
    if ((hasData ? isRepeat : values.length >= header.length) && isHeader(values)) {
      const own = values.map((name, at) => (name && values.indexOf(name) === at ? name : `${name} column ${at + 1}`));
      // Where two tables were joined, a column that the second has renamed keeps its first name.
      const isRenamed = (at: number): boolean =>
        isRepeat && !names.includes(own[at]) && !own.includes(names[at] ?? own[at]);
      [header, names] = [values, own.map((name, at) => (isRenamed(at) ? names[at] : name))];
    } else if (isComment(text) || !values.some(Boolean)) continue;
    else if (isTitle(values)) yield recordOf(line, text);
    else {
      hasData = true;
      while (names.length < values.length) names.push(`column ${names.length + 1}`);
      yield { line, text, names, values: values.map(asNumber), fault };
    }
  }
}

/** A cell is looked at many times while the layout is sought. An id such as `007` stays a text. */
function asNumber(text: string): string | number {
  return /^(?:0|[1-9]\d{0,8})$/.test(text) ? Number(text) : text;
}

/** A header holds names, nearly all of them words, or the numbers 0, 1, 2 and so on that pandas gives to unnamed columns. */
function isHeader(values: string[]): boolean {
  const numbers = values.filter((value) => /^[-[(\d]/.test(value));
  if (numbers.length === 0) return values.length > 1 && 2 * values.filter(Boolean).length > values.length;
  const words = values.filter((value) => beginsWithLetter(value) && Number.isNaN(cellIn(value)));
  if (numbers.length < FEWEST_CELLS) return !values.some(isGrid) && words.length > 2 * FEWEST_CELLS;
  const first = Number(numbers[0]);
  return first <= 1 && numbers.every((text, at) => Number(text) === first + at);
}

/** A row of data may begin with a # too, as in `#1` or `#N/A`. */
function isComment(text: string): boolean {
  return /^[\s"]*#/.test(text) && (/^[\s"]*#\s/.test(text) || !/\d/.test(text));
}

function isTitle(values: string[]): boolean {
  const filled = values.filter(Boolean);
  return filled.length < FEWEST_CELLS && beginsWithLetter(filled[0]) && !filled.some((text) => /^[[(\d]/.test(text));
}
