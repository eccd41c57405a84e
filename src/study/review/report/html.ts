import type { Key } from '../../../2048/rules/move.js';
import { chartSection, escaped, htmlPage, paragraph, wideSection } from '../../../core/report/html.js';
import { grouped } from '../../../core/wording.js';
import type { Mistake } from '../mistakes.js';
import type { Review } from '../review.js';
import { drawRiskChart, RISK_COLOURS } from './chart.js';
import { drawField } from './field.js';
import { reasonText } from './reasons.js';
import * as words from './wording.js';

const STYLE = `
body { max-width: 50rem; }
h1 { margin: .1rem 0 .6rem; font-size: clamp(1.4rem, 4.5vw, 2.1rem); line-height: 1.2; }
header > p { font-size: 1.05rem; color: var(--text); }
header > .kicker { font-size: .85rem; color: var(--soft); overflow-wrap: anywhere; }
main { grid-template-columns: minmax(0, 1fr); }
section:target { border-color: ${RISK_COLOURS.mistake}; scroll-margin-top: 1rem; }
.place { display: inline-grid; place-items: center; min-width: 1.6em; height: 1.6em; margin-right: .4em; border-radius: 1em; background: ${RISK_COLOURS.mistake}; color: #fff; font-size: .9rem; }
.fields { display: grid; grid-template-columns: repeat(3, minmax(0, 1fr)); gap: .8rem 1.25rem; margin-top: .8rem; }
figure { margin: 0; }
figure svg { display: block; width: 100%; max-height: 22rem; margin: .25rem 0; }
figcaption { color: var(--soft); }
figure strong { color: var(--text); }
.bar { height: 6px; margin-top: .5rem; border-radius: 3px; background: linear-gradient(to right, var(--colour) var(--risk), var(--line) 0); print-color-adjust: exact; }
@media (width < 34rem) {
  section { padding-inline: .8rem; }
  .fields { grid-template-columns: repeat(2, minmax(0, 1fr)); column-gap: .8rem; }
  .fields > :first-child { grid-column: 1 / -1; justify-self: center; width: 50%; }
}
`;

/** One self-contained page, without scripts. `name` says which game it is about. */
export function makeReviewHtml(review: Review, name?: string): string {
  const header = [
    `<p class="kicker">2048 review${name ? ` of ${escaped(name)}` : ''}</p>`,
    `<h1>${escaped(words.headline(review))}</h1>`,
    paragraph([words.gameText(review), ...words.summary(review)].join(' ')),
    ...review.notes.map((note) => `<p class="warning">Note: ${escaped(note)}.</p>`),
  ];
  const sections = [
    review.moves > 0 ? chartSection(drawRiskChart(review, (move) => `#move-${move}`)) : '',
    ...review.mistakes.map((mistake, at) => mistakeSection(mistake, at + 1, review)),
    wideSection('How this was measured', paragraph(words.methodText(review).join(' '))),
  ];
  return htmlPage('2048 review', `<header>\n${header.join('\n')}\n</header>`, sections, STYLE);
}

function mistakeSection(mistake: Mistake, place: number, review: Review): string {
  const { move, board, played, best, risk, bestRisk } = mistake;
  const after = (title: string, key: Key, chance: number, colour: string): string =>
    `<figure><figcaption>${title}: <strong>${words.keyText(key)}</strong></figcaption>${drawField(words.boardAfter(board, key, review), review.merge)}` +
    `<div class="bar" style="--risk:${(100 * chance).toFixed(1)}%;--colour:${colour}"></div>` +
    `<p><strong>${words.riskText(chance)}</strong> risk</p></figure>`;
  const fields = [
    `<figure><figcaption>Before</figcaption>${drawField(board, review.merge)}</figure>`,
    after('Played', played, risk, RISK_COLOURS.mistake),
    after('Better', best, bestRisk, RISK_COLOURS.better),
  ];
  const text = paragraph(`${words.mistakeText(mistake)} ${reasonText(mistake, review)}`);
  return `<section id="move-${move}"><h2><span class="place">${place}</span> Move ${grouped(move)}</h2>${text}<div class="fields">${fields.join('')}</div></section>`;
}
