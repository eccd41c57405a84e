// The clear rate, level by level. Places across are in percent, so the chart takes any width and its text keeps its size.
import { type Chart, COLOURS } from '../../core/report/chart.js';
import type { Campaign } from '../campaign/campaign.js';
import { targetOf } from '../campaign/plan.js';
import { rateText } from './wording.js';

const PLOT = { top: 12, bottom: 232 };
const HEIGHT = 276;
const [MEASURED, WANTED] = COLOURS;

export function drawCurve({ settings, levels }: Campaign): Chart {
  const count = levels.length;
  const across = (level: number): string => `${((100 * (level - 0.5)) / count).toFixed(2)}%`;
  const down = (rate: number): number => Number((PLOT.bottom - rate * (PLOT.bottom - PLOT.top)).toFixed(1));
  const line = (from: number, high: number, to: number, low: number, look: string): string =>
    `<line x1="${across(from)}" y1="${down(high)}" x2="${across(to)}" y2="${down(low)}" ${look}/>`;

  const grid = [0, 0.25, 0.5, 0.75, 1].map(
    (rate) =>
      line(0.5, rate, count + 0.5, rate, `stroke="currentColor" opacity="${rate ? 0.12 : 0.5}"`) +
      `<text x="-8" y="${down(rate) + 4}" text-anchor="end">${100 * rate}%</text>`,
  );
  const step = [1, 2, 5, 10, 25].find((size) => count <= 10 * size) as number;
  const axis = levels
    .filter(({ level }) => level === 1 || level % step === 0)
    .map(({ level }) => `<text x="${across(level)}" y="${PLOT.bottom + 18}" text-anchor="middle">${level}</text>`);
  const name = `<text x="100%" y="${HEIGHT - 6}" text-anchor="end" font-weight="600">Level</text>`;
  const dashed = `stroke="${WANTED}" stroke-width="2" stroke-dasharray="5 4"`;
  const wanted = line(1, targetOf(settings, 1), count, targetOf(settings, count), dashed);
  const dots = levels.map(
    ({ level, clearRate }) =>
      `<a href="#level-${level}"><title>Level ${level}: ${rateText(clearRate)}</title>` +
      line(level, clearRate.high, level, clearRate.low, `stroke="${MEASURED}" stroke-width="2"`) +
      `<circle cx="${across(level)}" cy="${down(clearRate.value)}" r="${count > 60 ? 2 : 3.5}" fill="${MEASURED}"/></a>`,
  );
  const style = 'display:block;overflow:visible;margin:0 4px 0 42px;width:calc(100% - 46px)';
  return {
    title: 'How often the model player clears each level',
    caption: 'Measured on games that were played after the level was picked, with 95% intervals.',
    legend: [
      { name: 'Measured', colour: MEASURED },
      { name: 'Asked for', colour: WANTED },
    ],
    svg: `<svg xmlns="http://www.w3.org/2000/svg" height="${HEIGHT}" style="${style}" font-size="12" fill="currentColor">${[...grid, ...axis, name, wanted, ...dots].join('')}</svg>`,
  };
}
