// Reads on after a bad case, so that the page can show the rest of a file. `replay` stops at the first error instead.
import { InputError } from '../../core/input-error.js';
import { LF } from '../../core/text/characters.js';
import { RecordReader } from '../../core/text/records.js';
import type { RuleSettings } from '../settings.js';
import { type Case, CaseReader } from './cases.js';

/** The number is capped because each error starts a new reader on the rest of the file. */
export const MAX_FAULTS = 100;

/** Turns off the tuned path, for which every reader would take a WebAssembly memory. */
class UntunedReader extends RecordReader {
  override plainLines(): undefined {}
}

/** Each case or its error, up to the last of `MAX_FAULTS` errors. */
export function casesAndErrors(text: string): (Case | InputError)[] {
  const bytes = new TextEncoder().encode(text.replace(/\r\n?/g, '\n'));
  const lines = text.split(/\r\n?|\n/);
  const found: (Case | InputError)[] = [];
  let stated: RuleSettings = {};
  let [skipped, offset] = [0, 0];
  for (let faults = 0; faults < MAX_FAULTS && skipped < lines.length; faults++) {
    const records = new UntunedReader(bytes.subarray(offset));
    const cases = new CaseReader(records);
    let goodLines = skipped;
    try {
      for (cases.stated = stated; cases.nextCase(); goodLines = skipped + records.line) found.push(cases.wholeCase());
      break;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      found.push(new InputError(error.message, error.line && skipped + error.line));
    }
    stated = cases.stated;
    for (const end = endOfCase(lines, goodLines); skipped < end; skipped++) offset = bytes.indexOf(LF, offset) + 1;
  }
  return found;
}

/** The index after the last line of the first case from line `from` on. It is guessed from the layout of the lines. */
function endOfCase(lines: string[], from: number): number {
  const nextData = (after: number): number => {
    let at = after + 1;
    while (at < lines.length && valuesOn(lines[at]).length === 0) at++;
    return at;
  };
  let last = nextData(from - 1);
  const isFourWide = valuesOn(lines[last])[0] === '4';
  for (let next = nextData(last), row = 0; next < lines.length; [last, next] = [next, nextData(next)], row++) {
    const [values, below] = [valuesOn(lines[next]), valuesOn(lines[nextData(next)])];
    // A case begins with four values above a row as wide as the first says. A spaced row of a 4x4 field may look so too.
    const isAboveRow = (below.length === 1 ? below[0] : below).length === Number(values[0]);
    if (values.length === 4 && isAboveRow && !(isFourWide && row < 4 && below.length > 1)) return last + 1;
  }
  return lines.length;
}

/** A comment or a title has no values. */
function valuesOn(line = ''): string[] {
  const values = line.split('#')[0].match(/[^\s,;"']+/g) ?? [];
  return /^\p{L}/u.test(values[0] ?? '') ? [] : values;
}
