// The chart of a campaign: the win rate and its forecast, level by level.
import { type Chart, COLOURS } from '../../../core/report/chart.js';
import { countTicks, RateAxes } from '../../../core/report/rate-axes.js';
import { capitalised, share } from '../../design/report/phrases.js';
import type { Campaign } from '../campaign.js';

const [MEASURED, WANTED, REFERENCE] = COLOURS;

export function drawCurve({ levels, wanted, reference }: Campaign): Chart {
  const count = levels.length;
  const ticks = [...new Set([1, ...countTicks(count)])];
  const axes = new RateAxes({ domain: [0.5, count + 0.5], ticks, height: 260, xLabel: 'Level', yLabel: 'Games won' });
  const dashed = `stroke="${WANTED}" stroke-width="2" stroke-dasharray="5 4"`;
  const line = axes.line([1, levels[0].target], [count, levels[count - 1].target], dashed);
  const radius = count > 60 ? 2 : 3.5;
  const bands = levels.flatMap(({ level, forecast }) => {
    if (!forecast) return [];
    const [top, bottom] = [axes.y(forecast.high), axes.y(forecast.low)];
    const box = `x="${axes.x(level - 0.35)}%" width="${(70 / count).toFixed(2)}%" y="${top}" height="${(bottom - top).toFixed(1)}"`;
    return `<rect ${box} rx="2" fill="${MEASURED}" opacity=".2"/>`;
  });
  const dots = levels.map(({ level, winRate, referenceWinRate }) => {
    const centre = (rate: number): string => `cx="${axes.x(level)}%" cy="${axes.y(rate)}"`;
    return (
      `<a href="#level-${level}"><title>Level ${level}: ${share(winRate.value)}</title>` +
      `<circle ${centre(referenceWinRate.value)} r="${radius - 0.5}" fill="none" stroke="${REFERENCE}" stroke-width="1.5"/>` +
      axes.line([level, winRate.high], [level, winRate.low], `stroke="${MEASURED}" stroke-width="2"`) +
      `<circle ${centre(winRate.value)} r="${radius}" fill="${MEASURED}"/></a>`
    );
  });
  const forecasts = bands.length > 0 ? ', and the wide bars are the forecasts for real people' : '';
  return {
    title: 'How often each level is won',
    caption: `Thin lines allow for the luck of the simulated games${forecasts}. The rings show how much skill counts.`,
    legend: [
      { name: capitalised(wanted.label), colour: MEASURED },
      { name: 'Asked for', colour: WANTED },
      { name: capitalised(reference.label), colour: REFERENCE },
    ],
    svg: axes.svg([...bands, line, ...dots]),
  };
}
