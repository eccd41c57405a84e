// Detects how to read a board log from its first fields.

import { InputError } from '../../core/input-error.js';
import { counted } from '../../core/wording.js';
import { createField, type Field } from '../engine/field.js';
import type { MergeRule } from '../rules/merge.js';
import { checkSize, MAX_SIDE, makeSize, type Size } from '../rules/size.js';
import { isCell, type LoggedField, shapeOf } from './logged-field.js';
import { moveBetween } from './move-between.js';

const SAMPLE_FIELDS = 16;
/** With fewer steps than this, a wrong layout may fit by chance. */
const FEWEST_STEPS = 4;

/** The first fields, without repeats, and without the empty field that may come before the starting tiles. */
export function sampleOf(fields: Iterator<LoggedField, void>): LoggedField[] {
  const sample: LoggedField[] = [];
  while (sample.length < SAMPLE_FIELDS) {
    const next = fields.next();
    if (next.done) break;
    const { cells, line } = next.value;
    if (sample.length === 0 && cells.length === 0) throw new InputError('this field has no cells', line);
    const isNew = sample.length > 0 ? cells.join() !== sample.at(-1)?.cells.join() : cells.some(Boolean);
    if (isNew) sample.push(next.value);
  }
  return sample;
}

export function sizeOfLog({ cells, size }: LoggedField, given?: Size): Size {
  const side = Math.sqrt(cells.length);
  const stated = given ?? size ?? { rows: side, columns: side };
  if (!Number.isInteger(stated.rows))
    throw new InputError(`a field of ${counted(cells.length, 'cell')} is not square, so give its --size, such as 4x5`);
  if (stated.rows * stated.columns !== cells.length || (size && size.rows !== stated.rows))
    throw new InputError(`--size is ${makeSize(stated)}, but this field has ${shapeOf({ cells, size })}`);
  return checkSize(stated);
}

/** Whether more of the sample makes sense as exponents. A 2 may be either, but two merge into 3 or into 4. */
export function holdsExponents(sample: LoggedField[], scratch: Field): boolean {
  const [asExponents, asTiles] = [true, false]
    .map((exponents) => readable(sample, exponents, scratch.rules.merge))
    .map((fields) => fields.length + movesAmong(fields, scratch));
  return asExponents > asTiles;
}

/** If most steps are not legal moves, the whole log is being misread. Returns the likely cause. */
export function whyMisread(sample: LoggedField[], exponents: boolean, scratch: Field): string | undefined {
  const fields = readable(sample, exponents, scratch.rules.merge);
  const steps = fields.length - 1;
  if (steps < FEWEST_STEPS || 2 * movesAmong(fields, scratch) > steps) return undefined;
  if (movesAmong(fields.toReversed(), scratch) === steps) return 'the log runs backward; put its oldest field first';
  const cells = sample[0].size ? 0 : fields[0].length; // nested rows leave no doubt
  for (let rows = 2; 2 * rows <= cells; rows++) {
    const size = { rows, columns: cells / rows };
    if (cells % rows > 0 || Math.max(rows, size.columns) > MAX_SIDE) continue;
    if (movesAmong(fields, createField({ ...scratch.rules, size })) === steps)
      return `the fields are not ${makeSize(scratch.rules.size)}; give --size ${makeSize(size)}`;
  }
  return 'most steps are no moves; a log needs a field after every move, and a table the right --board-columns';
}

function readable(sample: LoggedField[], exponents: boolean, merge: MergeRule): Uint8Array[] {
  return sample
    .filter(
      ({ cells }) => cells.length === sample[0].cells.length && cells.every((cell) => isCell(cell, exponents, merge)),
    )
    .map(({ cells }) => Uint8Array.from(cells, exponents ? Number : merge.rankOf));
}

function movesAmong(fields: Uint8Array[], scratch: Field): number {
  return fields.filter((ranks, at) => at > 0 && moveBetween(fields[at - 1], ranks, scratch)).length;
}
