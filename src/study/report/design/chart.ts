// Difficulty against length. Places across are in percent, so the chart takes any width and its text keeps its size.

import { type Chart, COLOURS } from '../../../core/report/chart.js';
import { escaped } from '../../../core/report/html.js';
import type { Range } from '../../../core/text/ranges.js';
import { grouped } from '../../../core/wording.js';
import type { Design } from '../../design/design.js';
import { capitalised, lengthText, rulesText, share } from './wording.js';

const PLOT = { top: 30, bottom: 340 };
const HEIGHT = 388;
const RADIUS = 10;

/** One player under one design. */
interface Dot {
  place: number;
  colour: string;
  length: number;
  rate: number;
  interval: Range;
  band?: Range;
  title: string;
}

export function drawDesignChart(design: Design): Chart | undefined {
  const { designs, wanted } = design;
  const inMoves = wanted.some(({ moves }) => moves) && !wanted.some(({ minutes }) => minutes);
  const wantedLengths = wanted.map(({ minutes, moves, pace }) =>
    inMoves ? moves : (minutes ?? moves?.map((end) => end / pace)),
  );
  const dots = designs.flatMap((rules, place) =>
    rules.players.flatMap((player, at): Dot | [] => {
      const { winRate, band } = player;
      const length = (inMoves ? player.movesToGoal : player.minutes)?.mean;
      if (length === undefined) return [];
      const title = `${capitalised(rulesText(rules))}: the ${wanted[at].label} wins ${share(winRate.value)}, in ${lengthText(player, wanted[at])}`;
      const ranges = {
        interval: [winRate.low, winRate.high] as const,
        band: band ? ([band.low, band.high] as const) : undefined,
      };
      return { place: place + 1, colour: COLOURS[at], length, rate: winRate.value, ...ranges, title };
    }),
  );
  if (dots.length === 0) return undefined;

  const longest = Math.max(...dots.map(({ length }) => length));
  const ticks = ticksUpTo(
    1.08 *
      Math.max(
        longest,
        ...wantedLengths.map((range) => Math.min(range?.[1] ?? 0, Math.max(3 * longest, 1.5 * (range?.[0] ?? 0)))),
      ),
  );
  const end = ticks[ticks.length - 1];
  const across = (length: number): number => Number(((100 * Math.min(length, end)) / end).toFixed(2));
  const down = (rate: number): number => Number((PLOT.bottom - rate * (PLOT.bottom - PLOT.top)).toFixed(1));

  const grid = [0, 0.25, 0.5, 0.75, 1].map(
    (rate) =>
      `<line x1="0" x2="100%" y1="${down(rate)}" y2="${down(rate)}" stroke="currentColor" opacity="${rate ? 0.12 : 0.5}"/>` +
      `<text x="-8" y="${down(rate) + 4}" text-anchor="end">${100 * rate}%</text>`,
  );
  const axis = ticks.map(
    (tick) =>
      `<text x="${across(tick)}%" y="${PLOT.bottom + 22}" text-anchor="middle">${tick < 10 ? tick : grouped(tick)}</text>`,
  );
  const regions = wanted.flatMap(({ win }, at) => {
    if (!win && !wantedLengths[at]) return [];
    const [[left, right], [low, high]] = [(wantedLengths[at] ?? [0, end]).map(across), win ?? [0, 1]];
    const box = `x="${left}%" width="${Math.max(0.3, right - left).toFixed(2)}%" y="${down(high)}" height="${Math.max(1, down(low) - down(high)).toFixed(1)}"`;
    const label = `<text x="${left}%" dx="${left > 80 ? -46 : 5}" y="${down(low) - 5}" font-size="11" opacity=".75">wanted</text>`;
    return `<rect ${box} rx="3" fill="${COLOURS[at]}" fill-opacity=".13" stroke="${COLOURS[at]}" stroke-dasharray="4 3"/>${label}`;
  });
  const bar = ({ length, colour }: Dot, [low, high]: Range, look: string): string =>
    `<line x1="${across(length)}%" x2="${across(length)}%" y1="${down(low)}" y2="${down(high)}" stroke="${colour}" ${look}/>`;
  const bands = dots.flatMap((dot) =>
    dot.place === 1 && dot.band ? bar(dot, dot.band, 'stroke-width="30" opacity=".3"') : [],
  );
  // The best is drawn last, so that nothing hides it.
  const marks = dots.toReversed().map((dot) => {
    const { place, colour, length, rate, title } = dot;
    const [x, y] = [`${across(length)}%`, down(rate)];
    const [fill, ink] = place === 1 ? [colour, '#fff'] : ['var(--card, var(--surface, #fff))', 'currentColor'];
    return (
      `<g><title>${escaped(title)}</title>${bar(dot, dot.interval, 'stroke-width="2"')}` +
      `<circle cx="${x}" cy="${y}" r="${place === 1 ? RADIUS + 1 : RADIUS - 1}" style="fill:${fill}" stroke="${colour}" stroke-width="2"/>` +
      `<text x="${x}" y="${y + 4}" text-anchor="middle" font-size="11" font-weight="700" fill="${ink}">${place}</text></g>`
    );
  });
  const names =
    `<text x="-40" y="12" font-weight="600">Games won</text>` +
    `<text x="100%" y="${HEIGHT - 6}" text-anchor="end" font-weight="600">${inMoves ? 'Moves' : 'Minutes'} to a win</text>`;
  const style = 'display:block;overflow:visible;margin:0 16px 0 42px;width:calc(100% - 58px)';
  const styles = bands.length > 0 ? ', and the wide bar at no. 1 is what other styles of play win' : '';
  const unplaced = dots.length < designs.length * wanted.length ? ' A player who never won has no dot.' : '';
  return {
    title: 'Difficulty against length',
    caption: `Each dot is one player under the rules of that number. Dashed boxes are what is wanted. Thin lines are 95% intervals${styles}.${unplaced}`,
    legend: wanted.map(({ label }, at) => ({ name: capitalised(label), colour: COLOURS[at] })),
    svg: `<svg xmlns="http://www.w3.org/2000/svg" height="${HEIGHT}" style="${style}" font-size="12" fill="currentColor">${[...grid, ...axis, names, ...regions, ...bands, ...marks].join('')}</svg>`,
  };
}

/** From 0, in at most 6 round steps. */
export function ticksUpTo(most: number): number[] {
  const power = 10 ** Math.floor(Math.log10(most / 6));
  const step = power * ([1, 2, 5, 10].find((factor) => 6 * factor * power >= most) as number);
  return Array.from({ length: Math.ceil(most / step) + 1 }, (_, at) => Number((at * step).toPrecision(6)));
}
