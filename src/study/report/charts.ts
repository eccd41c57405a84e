import type * as PlotModule from '@observablehq/plot';
import { makeSize } from '../../2048/size.js';
import { type Chart, COLOURS } from '../../core/report/chart.js';
import { grouped, percent } from '../../core/wording.js';
import type { Result } from '../results.js';
import type { Study } from '../study.js';
import { playerName, scoreName } from './wording.js';

/** A result with the names that the charts give it. */
interface NamedResult extends Result {
  size: string;
  player: string;
}

interface Point {
  size: string;
  player: string;
  value: number;
  low: number | null;
  high: number | null;
  /** Drawn hollow. */
  isBound?: boolean;
}

const WIDTHS = { usual: 640, narrow: 330 };
export interface ChartOptions {
  /** Lays them out for a phone that is held upright. */
  narrow?: boolean;
}

/** Draws a study. Outside a browser, pass a DOM `document` to draw with. The chart library is loaded only now. */
export async function drawCharts({ results }: Study, document?: object, options?: ChartOptions): Promise<Chart[]> {
  const rows = results
    .filter(({ games }) => games > 0)
    .map((result) => ({ ...result, size: makeSize(result), player: playerName(result, results) }));
  if (rows.length === 0) return [];
  const easel = new Easel(await import('@observablehq/plot'), rows, document, options?.narrow ?? false);
  const charts = rows[0].goal === null ? [easel.gameLengths()] : [easel.winRates(), easel.movesToGoal()];
  return [...charts, easel.scores(), easel.tilesReached()].filter((chart) => chart !== undefined);
}

class Easel {
  private readonly sizes: string[];
  private readonly legend: Chart['legend'];
  private readonly goal: number | null;

  constructor(
    private readonly plot: typeof PlotModule,
    private readonly rows: NamedResult[],
    private readonly document: object | undefined,
    private readonly narrow: boolean,
  ) {
    this.sizes = [...new Set(rows.map(({ size }) => size))];
    this.legend = [...new Set(rows.map(({ player }) => player))].map((name, at) => ({
      name,
      colour: COLOURS[at % COLOURS.length],
    }));
    this.goal = rows[0].goal;
  }

  winRates(): Chart {
    const points = this.rows.flatMap((row) => (row.winRate ? { ...row, ...row.winRate, isBound: row.lowerBound } : []));
    const svg = this.bySize(points, { domain: [0, 1], tickFormat: '.0%' });
    const caption = `The win rate on each field, with its 95% interval.${this.boundNote()}`;
    return this.chart(`Games that reach ${this.goal}`, caption, svg);
  }

  movesToGoal(): Chart | undefined {
    const points = this.rows.flatMap((row) =>
      row.movesToGoal ? { ...row, ...row.movesToGoal, value: row.movesToGoal.mean, isBound: row.lowerBound } : [],
    );
    if (points.length === 0) return undefined;
    const caption = `The mean over the games won, with its 95% interval. A field without a dot saw no win.${this.boundNote()}`;
    return this.chart(`Moves to ${this.goal}`, caption, this.bySize(points, { zero: true, nice: true }));
  }

  gameLengths(): Chart {
    const points = this.rows.flatMap((row) =>
      row.moves ? { ...row, ...row.moves, value: row.moves.mean, isBound: row.lowerBound } : [],
    );
    const scale = spanningScale(points.flatMap(({ value, low, high }) => [value, low || value, high ?? value]));
    const caption = `The mean, with its 95% interval.${this.boundNote()}`;
    return this.chart('Moves in a game', caption, this.bySize(points, scale));
  }

  scores(): Chart {
    const { plot } = this;
    const bars = this.rows.flatMap((row) =>
      row.score ? { ...row.score, name: rowName(row), player: row.player } : [],
    );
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
      this.goal === null ? '' : ' Winners stop at the goal with about the same score, so this says nothing of skill.';
    const capped = this.rows.some(({ lowerBound }) => lowerBound) ? ' Capped games would have scored more.' : '';
    const caption = `Thin lines run from the least to the most, bars hold the middle 80%, and ticks mark the median.${meaning}${capped}`;
    return this.chart(`Spread of the ${scoreName(this.goal)}`, caption, svg);
  }

  tilesReached(): Chart | undefined {
    const all = this.rows.flatMap((row) =>
      row.tiles.map(({ tile, rate }) => ({
        name: rowName(row),
        player: row.player,
        tile,
        share: rate.value,
        sign: row.lowerBound && rate.value < 1 ? '≥' : '',
      })),
    );
    const tiles = [...new Set(all.map(({ tile }) => tile))].sort((a, b) => a - b);
    if (tiles.length === 0) return undefined;
    const reachedByAll = (tile: number): boolean =>
      all.filter((cell) => cell.tile === tile && cell.share === 1).length === this.rows.length;
    const shown = tiles.filter((tile) => !reachedByAll(2 * tile));
    const cells = all.filter(({ tile }) => shown.includes(tile));
    const label = (share: number): string =>
      share > 0.995 && share < 1 ? '>99' : share < 0.005 ? '<1' : (100 * share).toFixed(0);
    const tickFormat = (tile: number): string =>
      shown.length > 11 && tile >= 8192 ? `2${superscript(Math.log2(tile))}` : String(tile);
    const isCrowded = this.narrow && shown.length > 8;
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
    const capped = this.rows.some(({ lowerBound }) => lowerBound) ? ' Capped games might have reached more.' : '';
    return this.chart(
      'Games that reach each tile',
      `In percent: the win rate if that tile were the goal.${capped}`,
      svg,
    );
  }

  private bySize(points: Point[], y: PlotModule.ScaleOptions): string {
    const { plot, sizes, legend } = this;
    const everyNth = Math.ceil(sizes.length / (this.narrow ? 6 : 12));
    const ticks = sizes.filter((_, at) => at % everyNth === 0);
    const x = { type: 'point', domain: sizes, label: null, ticks } as const;
    // Players stand side by side, so that equal values do not hide each other.
    const marks = legend.flatMap(({ name, colour }, at) => {
      const own = points.filter(({ player }) => player === name);
      const dx = ((at - (legend.length - 1) / 2) * Math.min(6, 24 / legend.length)) / everyNth;
      const shared = { x: 'size', stroke: colour, dx };
      const dot = { ...shared, y: 'value', r: 3.5 };
      const [solid, hollow] = [own.filter(({ isBound }) => !isBound), own.filter(({ isBound }) => isBound)];
      const y1 = ({ low, value }: Point): number | null => low || (y.type === 'log' ? value : low);
      return [
        plot.line(own, { ...shared, y: 'value', strokeOpacity: 0.55, strokeWidth: 2 }),
        plot.ruleX(own, { ...shared, y1, y2: 'high', strokeWidth: 1.5 }),
        plot.dot(solid, { ...dot, fill: colour }),
        plot.dot(hollow, dot),
      ];
    });
    return this.draw({
      height: this.narrow ? 240 : 300,
      marginLeft: 56,
      x,
      y: { grid: true, label: null, ...y },
      marks,
    });
  }

  private byRow(scales: PlotModule.PlotOptions, marks: PlotModule.Markish[]): string {
    const names = this.rows.map(rowName);
    const shortened = (name: string): string => (name.length > 36 ? `${name.slice(0, 16)}…${name.slice(-19)}` : name);
    const marginLeft = 16 + 7 * Math.max(...names.map((name) => shortened(name).length));
    const y = { type: 'band', domain: names, label: null, tickSize: 0, tickFormat: shortened } as const;
    if (this.narrow) {
      // Each name stands above its row, which leaves the whole width to the figures.
      const above = this.plot.axisY({
        tickSize: 0,
        tickPadding: 0,
        tickFormat: shortened,
        textAnchor: 'start',
        dy: -17,
      });
      const layout = { height: 56 + 40 * names.length, marginLeft: 12, marginRight: 16, marginTop: 18 };
      return this.draw({
        ...layout,
        y: { ...y, paddingInner: 0.5, paddingOuter: 0 },
        marks: [above, ...marks],
        ...scales,
      });
    }
    return this.draw({ height: 40 + 23 * names.length, marginLeft, marginTop: 8, y, marks, ...scales });
  }

  private draw(options: PlotModule.PlotOptions): string {
    const color = { domain: this.legend.map(({ name }) => name), range: this.legend.map(({ colour }) => colour) };
    const document = this.document as PlotModule.PlotOptions['document'];
    const style = { fontSize: '12px', width: '100%' };
    const width = this.narrow ? WIDTHS.narrow : WIDTHS.usual;
    return this.plot.plot({ width, marginRight: 24, style, color, document, ...options }).outerHTML;
  }

  private chart(title: string, caption: string, svg: string): Chart {
    return { title, caption, legend: this.legend, svg };
  }

  private boundNote(): string {
    return this.rows.some(({ lowerBound }) => lowerBound)
      ? ' A hollow dot is a lower bound, since some games were capped.'
      : '';
  }
}

function superscript(power: number): string {
  return String(power).replace(/\d/g, (digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'[Number(digit)]);
}

function rowName({ size, player }: NamedResult): string {
  return `${size} ${player}`;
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
