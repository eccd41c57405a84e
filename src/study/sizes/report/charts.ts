import type * as PlotModule from '@observablehq/plot';
import { makeSize } from '../../../2048/rules/size.js';
import { goalText } from '../../../2048/rules/wording.js';
import { type Chart, COLOURS } from '../../../core/report/chart.js';
import { grouped, percent } from '../../../core/wording.js';
import type { Result } from '../results.js';
import type { Study } from '../study.js';
import { playerName, scoreName } from './wording.js';

/** A result with the names that the charts give it. */
interface NamedResult extends Result {
  size: string;
  player: string;
  /** Both together. */
  name: string;
}

interface Point extends NamedResult {
  value: number;
  low: number | null;
  high: number | null;
}

type Drawing = Omit<Chart, 'legend'>;

const WIDTHS = { usual: 640, narrow: 330 };
const HOLLOW_DOT = ' A hollow dot is a lower bound, since some games were capped.';

export interface ChartOptions {
  /** Lays the charts out for a phone that is held upright. */
  narrow?: boolean;
}

/** Draws a study. Outside a browser, pass a DOM `document` to draw with. The chart library is loaded only now. */
export async function drawCharts({ results }: Study, document?: object, options?: ChartOptions): Promise<Chart[]> {
  const rows = results
    .filter(({ games }) => games > 0)
    .map((result) => ({ ...result, size: makeSize(result), player: playerName(result, results) }))
    .map((row) => ({ ...row, name: `${row.size} ${row.player}` }));
  if (rows.length === 0) return [];
  const players = [...new Set(rows.map(({ player }) => player))];
  const legend = players.map((name, at) => ({ name, colour: COLOURS[at % COLOURS.length] }));
  const charts = new StudyCharts(await import('@observablehq/plot'), rows, legend, document, options?.narrow ?? false);
  const first = goalText(rows[0]) ? [charts.winRates(), charts.movesToGoal()] : [charts.gameLengths()];
  return [...first, charts.scores(), charts.tilesReached()].flatMap((one) => (one ? { ...one, legend } : []));
}

class StudyCharts {
  private readonly goal: string;

  constructor(
    private readonly plot: typeof PlotModule,
    private readonly rows: NamedResult[],
    private readonly legend: Chart['legend'],
    private readonly document: object | undefined,
    private readonly narrow: boolean,
  ) {
    this.goal = goalText(rows[0]);
  }

  winRates(): Drawing {
    const points = this.rows.flatMap((row) => (row.winRate ? { ...row, ...row.winRate } : []));
    const svg = this.bySize(points, { domain: [0, 1], tickFormat: '.0%' });
    const caption = `The win rate on each field, with its 95% interval.${this.ifCapped(HOLLOW_DOT)}`;
    return { title: `Games that reach ${this.goal}`, caption, svg };
  }

  movesToGoal(): Drawing | undefined {
    const points = this.means('movesToGoal');
    if (points.length === 0) return undefined;
    const caption = `The mean over the games won, with its 95% interval. A field without a dot saw no win.${this.ifCapped(HOLLOW_DOT)}`;
    return { title: `Moves to ${this.goal}`, caption, svg: this.bySize(points, { zero: true, nice: true }) };
  }

  gameLengths(): Drawing {
    const points = this.means('moves');
    const scale = spanningScale(points.flatMap(({ value, low, high }) => [value, low || value, high ?? value]));
    const caption = `The mean, with its 95% interval.${this.ifCapped(HOLLOW_DOT)}`;
    return { title: 'Moves in a game', caption, svg: this.bySize(points, scale) };
  }

  scores(): Drawing {
    const { plot } = this;
    const bars = this.rows.flatMap(({ score, name, player }) => (score ? { ...score, name, player } : []));
    const shared = { y: 'name', stroke: 'player' };
    const x = {
      ...spanningScale(bars.flatMap(({ min, max }) => [min, max])),
      grid: true,
      label: null,
      ...(this.narrow && { tickSpacing: 60 }),
    };
    const title = ({ median }: { median: number }): string => `median ${grouped(median)}`;
    const svg = this.byRow({ x }, [
      plot.ruleY(bars, { ...shared, x1: 'min', x2: 'max', strokeOpacity: 0.6 }),
      plot.ruleY(bars, { ...shared, x1: 'p10', x2: 'p90', strokeWidth: 11, title }),
      plot.tickX(bars, { y: 'name', x: 'median', strokeWidth: 2, inset: 2 }),
    ]);
    const meaning =
      this.goal === '' ? '' : ' Winners stop at the goal with about the same score, so this says nothing of skill.';
    const capped = this.ifCapped(' Capped games would have scored more.');
    const caption = `Thin lines run from the least to the most, bars hold the middle 80%, and ticks mark the median.${meaning}${capped}`;
    return { title: `Spread of the ${scoreName(this.rows[0])}`, caption, svg };
  }

  tilesReached(): Drawing | undefined {
    const all = this.rows.flatMap(({ name, player, tiles, lowerBound }) =>
      tiles.map(({ tile, rate: { value: share } }) => ({
        name,
        player,
        tile,
        share,
        sign: lowerBound && share < 1 ? '≥' : '',
      })),
    );
    const tiles = [...new Set(all.map(({ tile }) => tile))].sort((a, b) => a - b);
    if (tiles.length === 0) return undefined;
    const reachedByAll = (tile: number): boolean =>
      all.filter((cell) => cell.tile === tile && cell.share === 1).length === this.rows.length;
    const shown = tiles.filter((_, at) => !reachedByAll(tiles[at + 1]));
    const cells = all.filter(({ tile }) => shown.includes(tile));
    const label = (share: number): string =>
      share > 0.995 && share < 1 ? '>99' : share < 0.005 ? '<1' : (100 * share).toFixed(0);
    const isDoubling = this.rows[0].merge === undefined;
    const tickFormat = (tile: number): string =>
      shown.length > 11 && tile >= 8192 && isDoubling ? `2${superscript(Math.log2(tile))}` : String(tile);
    const isCrowded = shown.length > (this.narrow ? 8 : isDoubling ? Infinity : 11);
    const x = {
      type: 'band',
      domain: shown,
      label: null,
      tickSize: 0,
      padding: 0.06,
      tickFormat,
      tickRotate: isCrowded ? -90 : 0,
    } as const;
    const place = { x: 'tile', y: 'name' };
    const svg = this.byRow({ x, opacity: { type: 'identity' }, ...(isCrowded && { marginBottom: 42 }) }, [
      this.plot.cell(cells, {
        ...place,
        fill: 'player',
        fillOpacity: ({ share }) => 0.07 + 0.5 * share,
        title: ({ share, sign }) => `${sign}${percent(share)}%`,
      }),
      this.plot.text(cells, {
        ...place,
        text: ({ share, sign }) => (sign ? sign + Math.floor(100 * share) : label(share)),
        fontSize: this.narrow ? Math.min(11, 140 / shown.length) : shown.length > 14 ? 9 : 11,
      }),
    ]);
    const meaning = this.rows[0].goalScore ? 'In percent.' : 'In percent: the win rate if that tile were the goal.';
    const caption = `${meaning}${this.ifCapped(' Capped games might have reached more.')}`;
    return { title: 'Games that reach each tile', caption, svg };
  }

  private means(figure: 'moves' | 'movesToGoal'): Point[] {
    return this.rows.flatMap((row) => (row[figure] ? { ...row, ...row[figure], value: row[figure].mean } : []));
  }

  private bySize(points: Point[], y: PlotModule.ScaleOptions): string {
    const { plot, legend } = this;
    const sizes = [...new Set(this.rows.map(({ size }) => size))];
    const everyNth = Math.ceil(sizes.length / (this.narrow ? 6 : 12));
    const ticks = sizes.filter((_, at) => at % everyNth === 0);
    const x = { type: 'point', domain: sizes, label: null, ticks } as const;
    // Players stand side by side, so that equal values do not hide each other.
    const marks = legend.flatMap(({ name, colour }, at) => {
      const own = points.filter(({ player }) => player === name);
      const dx = ((at - (legend.length - 1) / 2) * Math.min(6, 24 / legend.length)) / everyNth;
      const shared = { x: 'size', stroke: colour, dx };
      const dot = { ...shared, y: 'value', r: 3.5 };
      const [solid, hollow] = [own.filter((point) => !point.lowerBound), own.filter((point) => point.lowerBound)];
      const y1 = ({ low, value }: Point): number | null => low || (y.type === 'log' ? value : low);
      return [
        plot.line(own, { ...shared, y: 'value', strokeOpacity: 0.55, strokeWidth: 2 }),
        plot.ruleX(own, { ...shared, y1, y2: 'high', strokeWidth: 1.5 }),
        plot.dot(solid, { ...dot, fill: colour }),
        plot.dot(hollow, dot),
      ];
    });
    const height = this.narrow ? 240 : 300;
    return this.draw({ height, marginLeft: 56, x, y: { grid: true, label: null, ...y }, marks });
  }

  private byRow(scales: PlotModule.PlotOptions, marks: PlotModule.Markish[]): string {
    const names = this.rows.map(({ name }) => name);
    const shortened = (name: string): string => (name.length > 36 ? `${name.slice(0, 16)}…${name.slice(-19)}` : name);
    const marginLeft = 16 + 7 * Math.max(...names.map((name) => shortened(name).length));
    const y = { type: 'band', domain: names, label: null, tickSize: 0, tickFormat: shortened } as const;
    if (!this.narrow)
      return this.draw({ height: 40 + 23 * names.length, marginLeft, marginTop: 8, y, marks, ...scales });
    // Each name stands above its row, which leaves the whole width to the figures.
    const above = this.plot.axisY({ tickSize: 0, tickPadding: 0, tickFormat: shortened, textAnchor: 'start', dy: -17 });
    const layout = { height: 56 + 40 * names.length, marginLeft: 12, marginRight: 16, marginTop: 18 };
    const spaced = { ...y, paddingInner: 0.5, paddingOuter: 0 };
    return this.draw({ ...layout, y: spaced, marks: [above, ...marks], ...scales });
  }

  private draw(options: PlotModule.PlotOptions): string {
    const color = { domain: this.legend.map(({ name }) => name), range: this.legend.map(({ colour }) => colour) };
    const document = this.document as PlotModule.PlotOptions['document'];
    const style = { fontSize: '12px', width: '100%' };
    const width = this.narrow ? WIDTHS.narrow : WIDTHS.usual;
    return this.plot.plot({ width, marginRight: 24, style, color, document, ...options }).outerHTML;
  }

  private ifCapped(note: string): string {
    return this.rows.some(({ lowerBound }) => lowerBound) ? note : '';
  }
}

function superscript(power: number): string {
  return String(power).replace(/\d/g, (digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'[Number(digit)]);
}

/** Logarithmic where the values span more than a factor of 30, and none is 0. */
function spanningScale(values: number[]): PlotModule.ScaleOptions {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  if (most <= 30 * Math.max(1, least)) return { type: 'linear', zero: true, nice: true };
  const powers = Array.from({ length: 16 }, (_, power) => 10 ** power).filter(
    (tick) => tick > least / 10 && tick < most * 10,
  );
  const ticks = least === 0 ? [0, ...powers.slice(1)] : powers;
  return { type: least === 0 ? 'symlog' : 'log', domain: [ticks[0], ticks.at(-1)], ticks, tickFormat: '~s' };
}
