import { aligned, joinParagraphs, wrapped } from '../../../core/report/text.js';
import { printable } from '../../../core/wording.js';
import type { Study } from '../study.js';
import { fitsTable, fitsVerdict, headline, notes, partialWarning, resultsTable } from './wording.js';

export function makeStudyText(study: Study, emphasise: (text: string) => string): string {
  const warning = partialWarning(study);
  return joinParagraphs([
    warning ? [emphasise(warning)] : [],
    [headline(study)],
    aligned(resultsTable(study), emphasise),
    notes(study).map(wrapped),
    study.fits ? [wrapped(fitsVerdict(study))] : [],
    study.fits?.length ? aligned(fitsTable(study), emphasise) : [],
    [`To repeat: ${printable(study.command)}`],
  ]);
}
