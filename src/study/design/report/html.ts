import { COLOURS } from '../../../core/report/chart.js';
import { chartSection, escaped, htmlPage, htmlTable, paragraph, wideSection } from '../../../core/report/html.js';
import type { Design } from '../design.js';
import type { DesignedRules } from '../verdict.js';
import { assumptions } from './assumptions.js';
import { drawDesignChart } from './chart.js';
import { isShared, playAddress, playLink, playtestCommand } from './links.js';
import { capitalised, lengthText, rulesText, wishText } from './phrases.js';
import { SCORES_NOTE, scoresTable } from './tables.js';
import * as words from './wording.js';

const STYLE = `
body { max-width: 60rem; }
h1 { margin: .1rem 0 .6rem; font-size: clamp(1.4rem, 4.5vw, 2.1rem); line-height: 1.2; }
header > p { max-width: 46rem; font-size: 1.05rem; color: var(--text); }
header > .kicker, header > .aside { font-size: .85rem; color: var(--soft); }
.warning { color: var(--text); }
main { grid-template-columns: minmax(0, 1fr); }
.play { display: inline-block; margin: .7rem 0 .1rem; padding: .6rem 1.3rem; border-radius: 8px; background: var(--text); color: var(--page); font-weight: 600; text-decoration: none; }
a { color: inherit; }
.players { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr)); gap: 1rem; }
.players section { border-top: 4px solid var(--colour); }
dl { display: grid; grid-template-columns: 1fr 1fr; gap: .75rem; margin: .5rem 0; }
dt { color: var(--soft); font-size: .85rem; }
dd { margin: 0; color: var(--soft); font-size: .85rem; }
dd strong { display: block; color: var(--text); font-size: clamp(1.3rem, 5vw, 1.8rem); line-height: 1.2; }
.verdict { color: var(--text); font-weight: 600; }
th::first-letter, td.label::first-letter { text-transform: uppercase; }
table { white-space: normal; }
th, td { padding-inline: .3rem; }
ol { margin: 0; padding-left: 1.4rem; }
ol > li { padding: .5rem 0; }
ol > li + li { border-top: 1px solid var(--line); }
.tag { margin: 0 .3rem; padding: .05rem .5rem; border: 1px solid var(--soft); border-radius: 1rem; color: var(--soft); font-size: .8rem; white-space: nowrap; }
@media (width < 30rem) { section { padding-inline: .8rem; } table { font-size: .85rem; } }
.notes { display: block; padding-left: 1.1rem; list-style: disc; color: var(--soft); }
.notes li { margin: .25rem 0; }
summary { color: var(--soft); cursor: pointer; }
@media print { .play, details { display: none; } }
`;

/** One self-contained page, without scripts. `page` is the address of tilelab's page, for the links that play. */
export function makeDesignHtml(whole: Design, page?: string): string {
  const design = words.withoutFarMisses(whole);
  const { designs, command } = design;
  const [best] = designs;
  const warning = words.partialWarning(design);
  const header = [
    '<p class="kicker">2048 design</p>',
    `<h1>${escaped(words.recommendation(design))}</h1>`,
    warning ? `<p class="warning">${escaped(warning)}</p>` : '',
    ...words.reasons(design).map(paragraph),
    best ? playLink(best, page, 'Play these rules', ' class="play"') : '',
  ];

  const runnersUp = designs.slice(1).map((rules) => {
    const players = rules.players.map((player, at) => {
      const name = `<i style="background:${COLOURS[at]}"></i>${escaped(capitalised(design.wanted[at].label))}`;
      return `<p>${name}: ${escaped(words.outcomeText(player, design.wanted[at]))}</p>`;
    });
    const title = `<strong>${escaped(capitalised(rulesText(rules)))}</strong>`;
    return `<li>${title} <span class="tag">${words.verdictOf(rules)}</span> ${playLink(rules, page, 'Play')}${players.join('')}</li>`;
  });
  const chart = drawDesignChart(design);
  const scores = scoresTable(design);
  const assumed = assumptions(design).map((line) => `<li>${escaped(line)}</li>`);
  const repeat = `<details><summary>To repeat this</summary><pre><code>${escaped(command)}</code></pre></details>`;
  const sections = [
    best ? `<div class="players">${best.players.map((_, at) => playerCard(design, at)).join('')}</div>` : '',
    best ? paragraph(words.rangesNote(design)) : '',
    runnersUp.length > 0 ? wideSection('Runners-up', `<ol start="2">${runnersUp.join('')}</ol>`) : '',
    chart ? chartSection(chart) : '',
    scores ? wideSection('Scores to expect', htmlTable(scores) + paragraph(SCORES_NOTE)) : '',
    wideSection(
      'What was assumed',
      `<ul class="notes">${assumed.join('')}</ul>${best ? tryingOut(best, page) : ''}${repeat}`,
    ),
  ];
  return htmlPage('2048 design', `<header>\n${header.join('\n')}\n</header>`, sections, STYLE);
}

function tryingOut(rules: DesignedRules, page: string | undefined): string {
  const step = (words: string, code: string): string => `${paragraph(words)}<pre><code>${escaped(code)}</code></pre>`;
  const first = isShared(page)
    ? step(
        'Testers can play no. 1 at this link, and hand in their games as a file:',
        playAddress(rules, page, 'playtest'),
      )
    : step('On a computer that runs "tilelab serve", this address plays no. 1:', playAddress(rules, page));
  const second = step('This command gives testers a link, and collects their games:', playtestCommand(rules));
  return `<details><summary>To try these rules on people</summary>${first}${second}</details>`;
}

function playerCard({ designs: [best], wanted }: Design, at: number): string {
  const [player, wish] = [best.players[at], wanted[at]];
  const { minutes, movesToGoal } = player;
  const figure = (name: string, value: string, notes: string[]): string =>
    `<div><dt>${name}</dt><dd><strong>${escaped(value)}</strong>${notes.map(escaped).join('<br>')}</dd></div>`;
  const winNotes = words.winDetails(player, wish).map((parts) => parts.join(': '));
  const otherUnit = lengthText(player, { ...wish, moves: wish.moves ? undefined : [0, 0] });
  const figures = [
    figure('Games won', words.leadingWinText(player, wish), winNotes),
    figure('A win takes', lengthText(player, wish), [minutes && movesToGoal ? otherUnit : 'No game was won']),
  ];
  const verdict = `<p><span class="verdict">${words.playerVerdict(best, wanted, at)}:</span> ${escaped(wishText(wish))}</p>`;
  const title = `<h2>${escaped(capitalised(wish.label))}</h2>`;
  return `<section style="--colour:${COLOURS[at]}">${title}<dl>${figures.join('')}</dl>${verdict}</section>`;
}
