import { type Board, topTile } from '../../../2048/rules/move.js';
import { cellText } from '../../../2048/rules/tiles.js';
import { joinParagraphs, wrapped } from '../../../core/report/text.js';
import { grouped } from '../../../core/wording.js';
import type { Mistake } from '../mistakes.js';
import type { Review } from '../review.js';
import { reasonText } from './reasons.js';
import * as words from './wording.js';

const LINE_WIDTH = 80;
const GAP = '     ';

/** A review as plain text for a terminal. `emphasise` may colour the headings. */
export function makeReviewText(review: Review, emphasise: (text: string) => string = String): string {
  const mistakes = review.mistakes.flatMap((mistake, at) => [
    [
      emphasise(`${at + 1}. Move ${grouped(mistake.move)}`),
      ...[words.mistakeText(mistake), reasonText(mistake, review)].map(wrapped),
    ],
    drawFields(mistake, review),
  ]);
  return joinParagraphs([
    [emphasise(words.headline(review))],
    ...mistakes,
    [words.gameText(review), ...words.summary(review)].map(wrapped),
    [wrapped(words.methodText(review).join(' '))],
  ]);
}

/** The field, and beside it what each move makes of it, where a line has room for that. */
function drawFields({ board, played, best }: Mistake, review: Review): string[] {
  const boards = [board, words.boardAfter(board, played, review), words.boardAfter(board, best, review)];
  const titles = ['Before', `Played: ${words.KEY_NAMES[played]}`, `Better: ${words.KEY_NAMES[best]}`];
  const digits = Math.max(...boards.map((one) => String(topTile(one)).length));
  const linesOf = (one: Board): string[] =>
    one.map((row) => row.map((tile) => cellText(tile).padStart(digits)).join(' '));
  const blocks = boards.map((one, at) => [titles[at], ...linesOf(one)]);
  const width = Math.max(...blocks.flat().map(({ length }) => length));
  const shown = 3 * (width + GAP.length) <= LINE_WIDTH ? blocks : blocks.slice(0, 1);
  return blocks[0].map((_, line) => `   ${shown.map((block) => block[line].padEnd(width)).join(GAP)}`.trimEnd());
}
