import { printable } from '../../../core/wording.js';
import type { Design } from '../../design/design.js';
import { aligned, joinParagraphs, wrapped } from '../text.js';
import * as words from './wording.js';

/** A design as plain text for a terminal. `emphasise` may colour the headings. */
export function makeDesignText(design: Design, emphasise: (text: string) => string = String, page?: string): string {
  const warning = words.partialWarning(design);
  const scores = words.scoresTable(design);
  const [best] = design.designs;
  const paragraphs = [
    warning ? [emphasise(wrapped(`PARTIAL: ${warning}`))] : [],
    [emphasise(wrapped(words.recommendation(design))), ...words.reasons(design).map(wrapped)],
    best ? aligned(words.designsTable(design), emphasise) : [],
    best ? [words.TABLE_NOTE, ...words.runnersUpMisses(design)].map(wrapped) : [],
    scores ? ['Scores to expect under no. 1:', ...aligned(scores, emphasise)] : [],
    ['Assumed:', ...words.assumptions(design).map((line) => `- ${wrapped(line).replaceAll('\n', '\n  ')}`)],
    [
      ...(best
        ? [`To play it${page ? '' : ', run tilelab serve and open'}: ${printable(words.playAddress(best, page))}`]
        : []),
      `To repeat: ${printable(design.command)}`,
    ],
  ];
  return joinParagraphs(paragraphs);
}
