// The chart of a design: each player's win rate against the length of a win.
import { type Chart, COLOURS } from '../../../core/report/chart.js';
import { escaped } from '../../../core/report/html.js';
import { RateAxes, ticksUpTo } from '../../../core/report/rate-axes.js';
import type { Design } from '../design.js';
import type { Band } from '../forecast.js';
import { capitalised, lengthText, rulesText, share } from './phrases.js';

const RADIUS = 10;

export function drawDesignChart(design: Design): Chart | undefined {
  const { designs, wanted } = design;
  const inMoves = wanted.some(({ moves }) => moves) && !wanted.some(({ minutes }) => minutes);
  const wantedLengths = wanted.map(({ minutes, moves, pace }) =>
    inMoves ? moves : (minutes ?? moves?.map((end) => end / pace)),
  );
  const dots = designs.flatMap((rules, place) =>
    rules.players.flatMap((player, at) => {
      const { winRate, forecast } = player;
      const length = (inMoves ? player.movesToGoal : player.minutes)?.mean;
      if (length === undefined) return [];
      const title = `${capitalised(rulesText(rules))}: the ${wanted[at].label} wins ${share(winRate.value)}, in ${lengthText(player, wanted[at])}`;
      return { place: place + 1, colour: COLOURS[at], length, winRate, forecast, title };
    }),
  );
  if (dots.length === 0) return undefined;

  const longest = Math.max(...dots.map(({ length }) => length));
  // A wanted range that ends far past the dots is cut off, so that the dots do not crowd together.
  const wantedEnds = wantedLengths.map(([low, high] = [0, 0]) => Math.min(high, Math.max(3 * longest, 1.5 * low)));
  const ticks = ticksUpTo(1.08 * Math.max(longest, ...wantedEnds));
  const end = ticks[ticks.length - 1];
  const xLabel = `${inMoves ? 'Moves' : 'Minutes'} to a win`;
  const axes = new RateAxes({ domain: [0, end], ticks, height: 310, xLabel, yLabel: 'Games won' });

  const regions = wanted.flatMap(({ win }, at) => {
    if (!win && !wantedLengths[at]) return [];
    const [left, right] = (wantedLengths[at] ?? [0, end]).map((length) => axes.x(length));
    const [low, high] = win ?? [0, 1];
    const box = `x="${left}%" width="${Math.max(0.3, right - left).toFixed(2)}%" y="${axes.y(high)}" height="${Math.max(1, axes.y(low) - axes.y(high)).toFixed(1)}"`;
    const label = `<text x="${left}%" dx="${left > 80 ? -46 : 5}" y="${axes.y(low) - 5}" font-size="11" opacity=".75">wanted</text>`;
    return `<rect ${box} rx="3" fill="${COLOURS[at]}" fill-opacity=".13" stroke="${COLOURS[at]}" stroke-dasharray="4 3"/>${label}`;
  });
  const bar = ({ length, colour }: (typeof dots)[number], { low, high }: Band, attributes: string): string =>
    axes.line([length, low], [length, high], `stroke="${colour}" ${attributes}`);
  const bands = dots.flatMap((dot) =>
    dot.place === 1 && dot.forecast ? bar(dot, dot.forecast, 'stroke-width="30" opacity=".3"') : [],
  );
  // The best is drawn last, so that nothing hides it.
  const marks = dots.toReversed().map((dot) => {
    const { place, colour, length, winRate, title } = dot;
    const [x, y] = [`${axes.x(length)}%`, axes.y(winRate.value)];
    const [fill, ink] = place === 1 ? [colour, '#fff'] : ['var(--card, var(--surface, #fff))', 'currentColor'];
    return (
      `<g><title>${escaped(title)}</title>${bar(dot, winRate, 'stroke-width="2"')}` +
      `<circle cx="${x}" cy="${y}" r="${place === 1 ? RADIUS + 1 : RADIUS - 1}" style="fill:${fill}" stroke="${colour}" stroke-width="2"/>` +
      `<text x="${x}" y="${y + 4}" text-anchor="middle" font-size="11" font-weight="700" fill="${ink}">${place}</text></g>`
    );
  });
  const styles = bands.length > 0 ? ', and the wide bar at no. 1 is the forecast for real people' : '';
  const unplaced = dots.length < designs.length * wanted.length ? ' A player who never won has no dot.' : '';
  return {
    title: 'Difficulty against length',
    caption: `Each dot is one player under the rules of that number. Dashed boxes are what is wanted. Thin lines allow for the luck of the simulated games${styles}.${unplaced}`,
    legend: wanted.map(({ label }, at) => ({ name: capitalised(label), colour: COLOURS[at] })),
    svg: axes.svg([...regions, ...bands, ...marks]),
  };
}
