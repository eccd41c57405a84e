// Rows such as `041` or `.41`, in which each character is a cell.

import { InputError } from '../../input-error.js';
import { quoted } from '../../wording.js';
import { spelledDigits } from '../numerals.js';
import type { Token } from './tokens.js';

export const MEND_RUN = 'format the cells as text, or space the digits';
const MARKED_RUN = /^[\d._-]{2,}$/;

export function unspacedRows(written: Token[][]): Token[][] {
  return withZerosForMarks(written).flatMap(rowsOnLine);
}

/** Digits such as `041`, or what a spreadsheet made of them. */
export function isRun({ text, value }: Token): boolean {
  return value > 9 || /^\d\d+(\.0*)?$/.test(text);
}

export function isMarkedRun({ text }: Token, side: number): boolean {
  return text.length === side && MARKED_RUN.test(text);
}

/** Turns the marks of empty cells into zeros. `144.` may be four cells or the number 144, so the other rows decide. */
function withZerosForMarks(rows: Token[][]): Token[][] {
  const values = rows.flat();
  const side = values.at(-1)?.text.length ?? 0;
  const runs = values[0].text.length !== side && /^\d+$/.test(values[0].text) ? values.slice(1) : values;
  const makeSquare = runs.length === side || (runs.length === 1 && Number.isInteger(Math.sqrt(side)));
  const areDecimals = runs.every(({ text }) => /^\d+\.0+$/.test(text));
  const fit = makeSquare && !areDecimals && runs.every((run) => isMarkedRun(run, side));
  const areNoNumbers =
    rows.every((row) => row.length === 1) &&
    runs.some(({ text, value }) => Number.isNaN(value) && MARKED_RUN.test(text));
  if (!fit && !areNoNumbers) return rows;
  return rows.map((row) =>
    row.map((run) => {
      const text = run.text.replace(/[._-]/g, '0');
      return MARKED_RUN.test(run.text) ? { ...run, text, value: Number(text) } : run;
    }),
  );
}

/** Where most values are runs of digits, each is a row. Otherwise they are the cells of one row. */
function rowsOnLine(values: Token[]): Token[][] {
  if (2 * values.filter(isRun).length <= values.length) return [values];
  return values.map((run) => {
    if (!isRun(run)) return [run];
    const { kind, line, grouped } = run;
    const digits = spelledDigits(run.text);
    if (digits) return Array.from(digits, (text) => ({ kind, text, value: Number(text), line, grouped, run }));
    const cause = `the row ${quoted(run.text)} looks rounded by a spreadsheet, so its digits are lost; ${MEND_RUN}`;
    throw new InputError(cause, line);
  });
}
