import { aligned, bulleted, joinParagraphs, wrapped } from '../../../core/report/text.js';
import { printable } from '../../../core/wording.js';
import { share, shortShares, tenths } from '../../design/report/phrases.js';
import type { Campaign } from '../campaign.js';
import { headline, notes, taskText } from './wording.js';

/** A campaign as plain text for a terminal. `emphasise` may colour the headings. */
export function makeCampaignText(campaign: Campaign, emphasise: (text: string) => string = String): string {
  const { levels } = campaign;
  const hasForecasts = levels.some(({ forecast }) => forecast);
  const headings = ['#', 'field', 'task', 'walls', 'wins', ...(hasForecasts ? ['forecast'] : []), 'minutes'];
  const rows = levels.map(({ level, settings, winRate, forecast, minutes }) => [
    String(level),
    printable(settings.size),
    taskText(settings),
    printable(settings.walls ?? '-'),
    `${share(winRate.value)} (${shortShares(winRate)})`,
    ...(hasForecasts ? [forecast ? `${shortShares(forecast)}%` : '-'] : []),
    minutes ? tenths(minutes.mean) : '-',
  ]);
  return joinParagraphs([
    [emphasise(wrapped(headline(campaign)))],
    aligned({ headings, rows, labels: 4 }, emphasise),
    notes(campaign).map(bulleted),
    [`To repeat: ${printable(campaign.command)}`],
  ]);
}
