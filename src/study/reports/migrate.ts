// Brings the JSON of an earlier release to today's form. Only `parseReport` calls this.
import { isPersonName } from '../../2048/bots/table.js';
import type { Design } from '../design/design.js';
import { MATCHES, matchOf } from '../design/verdict.js';
import type { Study } from '../sizes/study.js';

export function migrateStudy(study: Study): Study {
  // The first release always added one tile after a move, and did not store that.
  for (const item of [...study.results, ...(study.fits ?? [])]) item.newTiles ??= 1;
  // Earlier releases could call a simulated person's fit firm, which one style of play cannot show.
  for (const fit of study.fits?.filter(({ bot }) => isPersonName(bot)) ?? []) {
    fit.person = true;
    if (fit.match === 'yes') fit.match = 'borderline';
  }
  return study;
}

/** Earlier releases said `yes` on weaker evidence, so each `yes` is judged again from the stored figures. */
export function migrateDesign(design: Design): Design {
  const designs = design.designs
    .map((rules) => (rules.match === 'yes' ? { ...rules, match: matchOf(rules, design.wanted) } : rules))
    .sort((a, b) => MATCHES.indexOf(a.match) - MATCHES.indexOf(b.match));
  return { ...design, designs };
}
