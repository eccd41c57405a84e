// What the first fields of a board log tell about all of it.

import { InputError } from '../../core/input-error.js';
import { counted } from '../../core/wording.js';
import { PackedField } from '../field/packed-field.js';
import { checkSize, MAX_SIDE, makeSize, type Size } from '../size.js';
import { rankOf } from '../tiles.js';
import { fits, type LoggedField, shapeOf } from './logged-field.js';
import { moveBetween } from './move-between.js';

const SAMPLE_FIELDS = 16;
/** Fewer steps may fit another layout by chance. */
const FEWEST_TELLING_STEPS = 4;

/** Without repeats, and without the empty field that may come before the starting tiles. */
export function sampleOf(fields: Iterator<LoggedField, void>): LoggedField[] {
  const sample: LoggedField[] = [];
  while (sample.length < SAMPLE_FIELDS) {
    const next = fields.next();
    if (next.done) break;
    const { cells } = next.value;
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

/** The reading under which more of the log makes sense. A 2 may be either, but 2 and 2 make either 4 or 3. */
export function holdsExponents(sample: LoggedField[], trial: PackedField): boolean {
  const [asExponents, asTiles] = [true, false]
    .map((exponents) => readable(sample, exponents))
    .map((fields) => fields.length + movesAmong(fields, trial));
  return asExponents > asTiles;
}

/** Where most steps are no moves, the fault lies in how the log is read, and not in one line. */
export function whyMisread(sample: LoggedField[], exponents: boolean, trial: PackedField): string | undefined {
  const fields = readable(sample, exponents);
  const steps = fields.length - 1;
  if (steps < FEWEST_TELLING_STEPS || 2 * movesAmong(fields, trial) > steps) return undefined;
  if (movesAmong(fields.toReversed(), trial) === steps) return 'the log runs backward; put its oldest field first';
  const cells = sample[0].size ? 0 : fields[0].length; // nested rows leave no doubt
  for (let rows = 2; 2 * rows <= cells; rows++) {
    const size = { rows, columns: cells / rows };
    if (cells % rows > 0 || Math.max(rows, size.columns) > MAX_SIDE) continue;
    if (movesAmong(fields, new PackedField(size)) === steps)
      return `the fields are not ${makeSize(trial.size)}; give --size ${makeSize(size)}`;
  }
  return 'most steps are no moves; a log needs a field after every move, and a table the right --board-columns';
}

function readable(sample: LoggedField[], exponents: boolean): Uint8Array[] {
  return sample
    .filter(({ cells }) => cells.length === sample[0].cells.length && cells.every((cell) => fits(cell, exponents)))
    .map(({ cells }) => Uint8Array.from(cells, exponents ? Number : rankOf));
}

function movesAmong(fields: Uint8Array[], trial: PackedField): number {
  return fields.filter((ranks, at) => at > 0 && moveBetween(fields[at - 1], ranks, trial)).length;
}
