// A board whose cells hold exponents: 1 for the tile 2, 11 for 2048.

import { InputError } from '../../core/input-error.js';
import type { Token } from '../../core/text/board/tokens.js';
import { quoted } from '../../core/wording.js';
import { DOUBLING } from '../rules/merge.js';
import { MAX_PLACED_TILE, WALL } from '../rules/tiles.js';

const RUN = /^([\t "']*)([\da-z]{2,})(?=[\t ,;"']*(?:#|$))/gim;

/** Spaces out a board that is one run of base-36 digits, or a run to each row. */
export function withRunsSpaced(text: string): string {
  const hasSpacedCells = /^[^a-z#\r\n]*(?:[[{|]|\d[\t ,;]+\d)/im.test(text);
  if (hasSpacedCells) return text;
  const runs = Array.from(text.matchAll(RUN), ([, , run]) => run);
  const length = runs.at(-1)?.length;
  return text.replace(RUN, (whole, indent: string, run: string) => {
    const isTitle = /^[a-z]/i.test(run) && (run.length !== length || (!/\d/.test(run) && /[g-wyz]/i.test(run)));
    return isTitle
      ? whole
      : indent + Array.from(run, (digit) => (/x/i.test(digit) ? 'X' : Number.parseInt(digit, 36))).join(' ');
  });
}

export function tileOfExponent({ value, text, line }: Token, merge = DOUBLING): number {
  if (value === WALL) return WALL;
  const most = DOUBLING.rankOf(MAX_PLACED_TILE);
  if (value >= 0 && value <= most && !/^0\d\d/.test(text)) return merge.tileOf(value);
  throw new InputError(`with --exponents, a cell must hold 0 to ${most}, not ${quoted(text)}`, line);
}
