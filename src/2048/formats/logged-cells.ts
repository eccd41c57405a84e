// The cells of a board log, as programs and spreadsheets write them.

import { withoutArrayWords } from '../../core/text/board/lists.js';
import { parseWhole, ungrouped } from '../../core/text/numerals.js';
import { EMPTY } from '../rules/tiles.js';

/** Returns NaN if the text is not a whole number. */
export function cellIn(text: string): number {
  if (/^\d+$/.test(text)) return Number(text); // fast path
  if (/^(?:_*|[.-]|null|none)$/i.test(text)) return EMPTY;
  // No tile ends in 000, so the point in `2.000` is a decimal point, while that in `2.048` separates thousands.
  const digits = text.normalize('NFKC').replace(/(?<=\d)[ .'’\ufffd](?!000)(?=\d{3}\b)/g, ',');
  return parseWhole(ungrouped(digits.replace(/,0+$/, '')));
}

/** The cells of a list that was printed, such as `[[2 0] [0 4]]`. */
export function cellTextsIn(list: string): string[] {
  return withoutArrayWords(list).match(/[^\s,;|/()[\]]+/g) ?? [];
}
