// Draws the chart of docs/field-sizes.md from a study's JSON: node scripts/field-size-chart.js STUDY.json
import { readFileSync, writeFileSync } from 'node:fs';
import { parseHTML } from 'linkedom';
import { drawCharts } from '../dist/lib/2048.js';

const WIDTH = 640;
const study = JSON.parse(readFileSync(process.argv[2], 'utf8'));
// The mean of a few wins has an interval that would dwarf the rest.
const results = study.results
  .filter(({ bot }) => bot === 'human:casual')
  .map((result) => (result.won < 10 ? { ...result, movesToGoal: null } : result));
const charts = (await drawCharts({ ...study, results }, parseHTML('<html></html>').document)).slice(0, 2);

const panels = charts.map(({ title, svg }, at) => {
  const sized = svg.replace(/ style="[^"]*"/, ' style="font-size:12px"');
  return `<g transform="translate(0 ${70 + 340 * at})"><text x="12" y="0" font-size="15" font-weight="bold">${title}</text>${sized}</g>`;
});
const keys = charts[0].legend.map(({ name, colour }, at) => {
  const x = 18 + (at * WIDTH) / charts[0].legend.length;
  return `<circle cx="${x}" cy="24" r="5" fill="${colour}"/><text x="${x + 10}" y="28" font-size="13">${/\((.*)\)/.exec(name)[1]}</text>`;
});
writeFileSync(
  'docs/field-sizes.svg',
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} 720" width="${WIDTH}" font-family="system-ui, sans-serif" color="#222">
<rect width="100%" height="100%" fill="#fff"/>
${[...keys, ...panels].join('\n')}
</svg>
`,
);
