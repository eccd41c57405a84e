import { COLOURS } from '../../core/report/chart.js';
import { chartSection, escaped, htmlPage, paragraph, wideSection } from '../../core/report/html.js';
import { percent } from '../../core/wording.js';
import type { Campaign } from '../campaign/campaign.js';
import type { RatedLevel } from '../campaign/choose-level.js';
import { EMPTY } from '../rules.js';
import { drawCurve } from './chart.js';
import { clicksText, commandOf, headline, MODEL_NOTE, rateText } from './wording.js';

const TITLE = 'Ten Drops campaign';
const STYLE = `
main { grid-template-columns: minmax(0, 1fr); }
.levels { display: grid; grid-template-columns: repeat(auto-fill, minmax(var(--card-width), 1fr)); gap: .75rem; align-items: start; }
.levels section { padding: .75rem; }
.levels section:target { outline: 2px solid var(--mark); }
.levels h2 { display: flex; justify-content: space-between; font-size: 1rem; }
.levels h2 span { color: var(--soft); font-weight: 400; }
.levels p, details { font-size: .85rem; color: var(--soft); }
.levels svg { display: block; margin-bottom: .4rem; border-radius: 6px; background: var(--page); }
.levels path { stroke: var(--line); stroke-width: .3; }
.levels circle { fill: ${COLOURS[0]}; }
.levels .ripe { fill: #b45309; }
.levels text { fill: #fff; font-size: 4.4px; font-weight: 600; text-anchor: middle; }
summary { cursor: pointer; }
ol { margin: .25rem 0 0; padding-left: 1.5rem; }
@media (width < 30rem) { .levels { --card-width: 10rem !important; gap: .5rem; } }
`;

/** One self-contained page, without scripts. */
export function makeCampaignHtml(campaign: Campaign): string {
  const { settings, levels } = campaign;
  const notes = [
    MODEL_NOTE,
    'A blob shows its size, and is brown if one more drop bursts it. Rows and columns count from 0.',
    'The clicks are the fewest that clear a level. Each solution works whichever of two simultaneous drops lands first.',
  ];
  const sections = [
    chartSection(drawCurve(campaign)),
    `<div class="levels" style="--card-width:${Math.max(11, 1.6 * settings.size).toFixed(1)}rem">${levels.map(levelCard).join('\n')}</div>`,
    wideSection('How to read this', notes.map(paragraph).join('')),
    wideSection('To repeat this campaign', `<pre><code>${escaped(commandOf(settings))}</code></pre>`),
  ];
  return htmlPage(TITLE, `<h1>${TITLE}</h1>\n${paragraph(headline(settings))}`, sections, STYLE);
}

function levelCard(level: RatedLevel): string {
  const { clearRate, solution } = level;
  const clicks = solution.map(([row, column]) => `<li>row ${row}, column ${column}</li>`);
  return (
    `<section id="level-${level.level}"><h2>Level ${level.level} ` +
    `<span title="${rateText(clearRate)}">${percent(clearRate.value)}%</span></h2>${drawBoard(level)}` +
    `${paragraph(`Tank ${level.tank}, ${clicksText(level)}`)}` +
    `<details><summary>Solution</summary><ol>${clicks.join('')}</ol></details></section>`
  );
}

/** A cell is 10 units across. */
function drawBoard({ board, burst }: RatedLevel): string {
  const width = 10 * board.length;
  const lines = board.slice(1).map((_, at) => `M0 ${10 * at + 10}h${width}M${10 * at + 10} 0v${width}`);
  const blobs = board.flatMap((sizes, row) =>
    sizes.map((size, column) => {
      if (size === EMPTY) return '';
      const [x, y, radius] = [10 * column + 5, 10 * row + 5, (2.2 + (2.3 * size) / (burst - 1)).toFixed(1)];
      const attributes = size === burst - 1 ? ' class="ripe"' : '';
      return `<circle cx="${x}" cy="${y}" r="${radius}"${attributes}/><text x="${x}" y="${y + 1.55}">${size}</text>`;
    }),
  );
  const label = `Rows ${board.map((sizes) => sizes.join('')).join(' ')}`;
  return `<svg viewBox="0 0 ${width} ${width}" role="img" aria-label="${label}"><path d="${lines.join('')}"/>${blobs.join('')}</svg>`;
}
