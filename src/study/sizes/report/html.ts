import { sum } from '../../../core/lists.js';
import { chartSection, escaped, htmlPage, htmlTable, paragraph, wideSection } from '../../../core/report/html.js';
import { grouped } from '../../../core/wording.js';
import type { Study } from '../study.js';
import { drawCharts } from './charts.js';
import { fitsTable, fitsVerdict, headline, notes, partialWarning, resultsTable } from './wording.js';

export async function makeStudyHtml(study: Study, document?: object): Promise<string> {
  const warning = partialWarning(study);
  const games = sum(study.results.map((result) => result.games));
  const fits = paragraph(fitsVerdict(study)) + (study.fits?.length ? htmlTable(fitsTable(study)) : '');
  const caveat = paragraph(
    'Only human:… and fitted players are modelled on people. Other bots compare fields, but predict no player.',
  );
  const narrow = await drawCharts(study, document, { narrow: true });
  const charts = (await drawCharts(study, document)).map((chart, at) => ({
    ...chart,
    svg: `<div class="usual">${chart.svg}</div><div class="narrow">${narrow[at].svg}</div>`,
  }));
  const repeat = study.partial ? 'To play the whole study' : 'To repeat this study';
  const sections = [
    study.fits ? wideSection('What fits', fits) : '',
    ...charts.map(chartSection),
    wideSection('Results', htmlTable(resultsTable(study)) + notes(study).map(paragraph).join('')),
    wideSection(repeat, `<pre><code>${escaped(study.command)}</code></pre>${caveat}`),
  ];
  const header = `<h1>2048 field-size study</h1>
${paragraph(`${headline(study)}. ${grouped(games)} games in all.`)}
${warning ? `<p class="warning">${escaped(warning)}</p>` : ''}`;
  return htmlPage('2048 field-size study', header, sections);
}
