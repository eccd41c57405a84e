import { aligned, bulleted, joinParagraphs, wrapped } from '../../../core/report/text.js';
import { printable } from '../../../core/wording.js';
import type { Design } from '../design.js';
import { assumptions } from './assumptions.js';
import { playAddress, playtestCommand } from './links.js';
import { designsTable, scoresTable } from './tables.js';
import * as words from './wording.js';

/** A design as plain text for a terminal. `emphasise` may colour the headings. */
export function makeDesignText(whole: Design, emphasise: (text: string) => string = String, page?: string): string {
  const design = words.withoutFarMisses(whole);
  const warning = words.partialWarning(design);
  const scores = scoresTable(design);
  const [best] = design.designs;
  const legend = `${words.rangesNote(design)} Minutes and moves are those of a win.`;
  const toPlay = `To play it${page ? '' : ', run tilelab serve and open'}`;
  return joinParagraphs([
    warning ? [emphasise(wrapped(`PARTIAL: ${warning}`))] : [],
    [emphasise(wrapped(words.recommendation(design))), ...words.reasons(design).map(wrapped)],
    best ? aligned(designsTable(design), emphasise) : [],
    best ? [legend, ...words.runnersUpMisses(design)].map(wrapped) : [],
    scores ? ['Scores to expect under no. 1:', ...aligned(scores, emphasise)] : [],
    ['Assumed:', ...assumptions(design).map(bulleted)],
    [
      ...(best
        ? [`${toPlay}: ${printable(playAddress(best, page))}`, `To playtest it: ${printable(playtestCommand(best))}`]
        : []),
      `To repeat: ${printable(design.command)}`,
    ],
  ]);
}
