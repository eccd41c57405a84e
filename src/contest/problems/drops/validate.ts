import type { Input } from '../../../core/text/chunks.js';
import { counted, quoted } from '../../../core/wording.js';
import { StrictLines } from '../../strict-lines.js';
import { MAX_BURST, MAX_SIDE, MAX_TANK, MIN_BURST, MIN_SIDE } from './test.js';

type Spacing = 'spaced' | 'unspaced';

/** Throws an `InputError` for the first line that breaks the judge's layout or its limits. */
export function validate(input: Input): void {
  StrictLines.over(input, checkCases);
}

function checkCases(lines: StrictLines): void {
  let spacing: Spacing | undefined;
  while (!lines.atEnd()) {
    const settings = lines.values("a case's field size, tank, burst size and clicks", 4);
    const side = lines.number(settings[0], 'the field size', MIN_SIDE, MAX_SIDE);
    lines.number(settings[1], 'the tank', 0, MAX_TANK);
    const burst = lines.number(settings[2], 'the burst size', MIN_BURST, MAX_BURST);
    const clicks = lines.number(settings[3], 'the number of clicks', 0, Number.MAX_SAFE_INTEGER);

    for (let row = 1; row <= side; row++) {
      const found = checkRow(lines, lines.text(`row ${row} of ${side}`), side, burst);
      spacing ??= found;
      if (found && found !== spacing) {
        throw lines.error(`this row is ${found}, but those above are ${spacing}; a file must keep to one of the two`);
      }
    }
    for (let count = 1; count <= clicks; count++) {
      const [row, column] = lines.values(`click ${count} of ${clicks}`, 2);
      lines.number(row, "a click's row", 0, side - 1);
      lines.number(column, "a click's column", 0, side - 1);
    }
  }
}

/** Returns how the row is written. One of a single cell is both spaced and unspaced. */
function checkRow(lines: StrictLines, text: string, side: number, burst: number): Spacing | undefined {
  const isSpaced = text.includes(' ');
  const cells = text.split(isSpaced ? ' ' : '');
  if (cells.length !== side) {
    throw lines.error(`a row must have ${counted(side, 'cell')}, but ${quoted(text)} has ${cells.length}`);
  }
  for (const cell of cells) lines.number(cell, `with burst size ${burst}, a cell`, 0, burst - 1);
  if (side === 1) return undefined;
  return isSpaced ? 'spaced' : 'unspaced';
}
