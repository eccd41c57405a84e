import { InputError } from '../../core/input-error.js';
import { beginsWithLetter, withoutPadding } from '../../core/text/characters.js';
import type { Input } from '../../core/text/chunks.js';
import type { ReadOptions } from '../../core/text/records.js';
import { cellsOfRow, tableRows } from '../../core/text/table-rows.js';
import { counted, quoted } from '../../core/wording.js';
import { timeNameAmong } from './clock.js';
import { type Columns, FEWEST_CELLS } from './form.js';
import { cellIn, cellTextsIn } from './logged-cells.js';
import type { LoggedField } from './logged-field.js';

export function* fieldsInTable(input: Input, columns: Columns, { onTitle }: ReadOptions): Generator<LoggedField, void> {
  const { first, last } = columns;
  let header: string[] = [];
  let timeName = '';
  let hasField = false;
  for (const { line, text } of tableRows(input)) {
    // NumPy writes its header as a comment.
    const row = cellsOfRow(text.replace(/^# /, ''), last);
    const texts = row.length < last ? undefined : cellTexts(row.slice(first - 1, last));
    const cells = texts?.map(cellIn) ?? [];
    if (isHeader(cells) && (!hasField || row.join() === header.join())) {
      header = row;
      timeName = timeNameAmong(header) ?? '';
      continue;
    }
    if (isComment(text, cells) || !row.some(Boolean)) continue;
    if (texts ? !texts.some(Boolean) : isTitle(row)) onTitle?.({ line, text: withoutPadding(text) });
    else if (texts && !cells.includes(Number.NaN)) {
      hasField = true;
      const time = timeName && row.length === header.length ? row[header.indexOf(timeName)] : undefined;
      yield { line, cells, time: { name: timeName, value: time } };
    } else {
      const advice = hasField ? (texts ? '' : '; it may be cut off') : '; check --board-columns, which count from 1';
      throw new InputError(whyNoField(row, texts, columns) + advice, line);
    }
  }
  if (!hasField) throw new InputError(`no line holds a field in columns ${first} to ${last}`, 1);
}

function whyNoField(row: string[], texts: string[] | undefined, { first, last }: Columns): string {
  if (!texts) return `the field ends in column ${last}, but this line has only ${counted(row.length, 'column')}`;
  const wrong = texts.map(cellIn).findIndex(Number.isNaN);
  const place = texts.length === last - first + 1 ? `column ${first + wrong}` : 'the field';
  return `${place} holds ${quoted(texts[wrong])}, which is no tile`;
}

/** A row of data may begin with a # too, as in `#1` or `#N/A`. */
function isComment(text: string, cells: number[]): boolean {
  return /^[\s"]*#/.test(text) && (/^[\s"]*#\s/.test(text) || !cells.some((cell) => cell > 0));
}

function isTitle(row: string[]): boolean {
  return beginsWithLetter(row.find(Boolean) ?? '') && row.filter((cell) => /^[\d.]+$/.test(cell)).length < FEWEST_CELLS;
}

/** A column may hold a list of cells: the whole field, or a row of it. */
function cellTexts(columns: string[]): string[] {
  const holdsLists = columns.length === 1 || columns.some((text) => /[[(]/.test(text));
  return holdsLists ? cellTextsIn(columns.join(' ')) : columns;
}

/** A header holds names, or the numbers 0, 1, 2 and so on that pandas gives to unnamed columns. */
function isHeader(cells: number[]): boolean {
  const isNumbering =
    cells.length >= FEWEST_CELLS && cells[0] <= 1 && cells.every((cell, at) => cell === cells[0] + at);
  return isNumbering || (cells.length > 0 && cells.every(Number.isNaN));
}
