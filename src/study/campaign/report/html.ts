import { checkSettings } from '../../../2048/rules/settings.js';
import { boardOfRanks } from '../../../2048/rules/tiles.js';
import { withWalls } from '../../../2048/rules/walls.js';
import { chartSection, escaped, htmlPage, paragraph, wideSection } from '../../../core/report/html.js';
import { playLink } from '../../design/report/links.js';
import { share, shortShares, tenths } from '../../design/report/phrases.js';
import { drawField } from '../../review/report/field.js';
import type { Campaign, CampaignLevel, LevelSettings } from '../campaign.js';
import { drawCurve } from './chart.js';
import { headline, notes, novelties, taskText } from './wording.js';

export const CAMPAIGN_TITLE = '2048 campaign';
const STYLE = `
main { grid-template-columns: minmax(0, 1fr); }
.levels { display: grid; grid-template-columns: repeat(auto-fill, minmax(10.5rem, 1fr)); gap: .6rem; }
.levels section { padding: .75rem; }
.levels section:target { outline: 2px solid var(--mark); }
.levels h2 { display: flex; justify-content: space-between; font-size: 1rem; }
.levels h2 a { color: var(--soft); font-weight: 400; }
.levels svg { display: block; width: 100%; height: 8rem; margin-bottom: .5rem; }
.levels p { margin: 0; font-size: .85rem; }
.levels .task { color: var(--text); font-weight: 600; }
.levels .new { color: var(--mark); font-weight: 600; }
`;

/** One self-contained page, without scripts. `page` is the address of tilelab's page, for the links that play. */
export function makeCampaignHtml(campaign: Campaign, page?: string): string {
  const news = novelties(campaign);
  const cards = campaign.levels.map((level, at) => levelCard(level, news[at], page));
  const sections = [
    chartSection(drawCurve(campaign)),
    `<div class="levels">${cards.join('\n')}</div>`,
    wideSection('How to read this', notes(campaign).map(paragraph).join('')),
    wideSection('To repeat this campaign', `<pre><code>${escaped(campaign.command)}</code></pre>`),
  ];
  return htmlPage(CAMPAIGN_TITLE, `<h1>${CAMPAIGN_TITLE}</h1>\n${paragraph(headline(campaign))}`, sections, STYLE);
}

/** A level's field before its first tiles. */
function drawLevel(settings: LevelSettings): string {
  const rules = checkSettings(settings);
  return drawField(withWalls(boardOfRanks(new Uint8Array(rules.size.rows * rules.size.columns), rules), rules.walls));
}

function levelCard(
  { level, settings, winRate, forecast, minutes }: CampaignLevel,
  news: string,
  page?: string,
): string {
  const link = playLink({ ...settings, ...checkSettings(settings).size }, page, 'Play');
  return [
    `<section id="level-${level}"><h2>Level ${level} ${link}</h2>${drawLevel(settings)}`,
    `<p class="task">${taskText(settings)}</p>`,
    paragraph(`${share(winRate.value)} won${minutes ? `, ${tenths(minutes.mean)} min` : ''}`),
    forecast ? paragraph(`Forecast ${shortShares(forecast)}%`) : '',
    news && `<p class="new">New: ${news}</p>`,
    '</section>',
  ].join('');
}
