// The chart of a campaign: the clear rate, level by level.
import { type Chart, COLOURS } from '../../core/report/chart.js';
import { countTicks, RateAxes } from '../../core/report/rate-axes.js';
import type { Campaign } from '../campaign/campaign.js';
import { targetOf } from '../campaign/plan.js';
import { rateText } from './wording.js';

const [MEASURED, WANTED] = COLOURS;

export function drawCurve({ settings, levels }: Campaign): Chart {
  const count = levels.length;
  const ticks = [...new Set([1, ...countTicks(count)])];
  const axes = new RateAxes({ domain: [0.5, count + 0.5], ticks, height: 220, xLabel: 'Level' });
  const dashed = `stroke="${WANTED}" stroke-width="2" stroke-dasharray="5 4"`;
  const wanted = axes.line([1, targetOf(settings, 1)], [count, targetOf(settings, count)], dashed);
  const dots = levels.map(
    ({ level, clearRate }) =>
      `<a href="#level-${level}"><title>Level ${level}: ${rateText(clearRate)}</title>` +
      axes.line([level, clearRate.high], [level, clearRate.low], `stroke="${MEASURED}" stroke-width="2"`) +
      `<circle cx="${axes.x(level)}%" cy="${axes.y(clearRate.value)}" r="${count > 60 ? 2 : 3.5}" fill="${MEASURED}"/></a>`,
  );
  return {
    title: 'How often the model player clears each level',
    caption: 'Measured on games that were played after the level was picked, with 95% intervals.',
    legend: [
      { name: 'Measured', colour: MEASURED },
      { name: 'Asked for', colour: WANTED },
    ],
    svg: axes.svg([wanted, ...dots]),
  };
}
