// Brings the JSON of an earlier release to today's form. Only `parseReport` calls this.
import { isPersonName } from '../../2048/bots/table.js';
import { checkSettings } from '../../2048/rules/settings.js';
import type { Design } from '../design/design.js';
import { forecastOf, knowledgeOf } from '../design/forecast.js';
import type { Wanted } from '../design/plan.js';
import { type DesignedRules, MATCHES, matchOf } from '../design/verdict.js';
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
    .map((rules) => withForecasts(rules, design.wanted))
    .map((rules) => (rules.match === 'yes' ? { ...rules, match: matchOf(rules, design.wanted) } : rules))
    .sort((a, b) => MATCHES.indexOf(a.match) - MATCHES.indexOf(b.match));
  return { ...design, designs };
}

/** Earlier releases stored no forecast, but all that one is made of. */
function withForecasts(rules: DesignedRules, wanted: Wanted[]): DesignedRules {
  const players = rules.players.map((player, at) => {
    if (wanted[at].classicScore === null) return { ...player, forecast: null };
    const { winRate, band, forecast } = player;
    const knowledge = knowledgeOf(wanted[at], checkSettings(rules));
    return { ...player, forecast: forecast ?? forecastOf(winRate, band ? [band.low, band.high] : [], knowledge) };
  });
  return { ...rules, players };
}
