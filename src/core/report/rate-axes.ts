// The axes of the charts of a design, a review and a campaign, each of which shows a rate from 0 to 100%.
//
// These charts do not use Observable Plot, as a study's do. Plot needs a DOM, and their reports are made in Node without
// one, a campaign's even synchronously. With Plot and linkedom, a bundle of `makeCampaignHtml` measured 777 kB instead
// of 10 kB, and a script that writes one report took about 370 ms of CPU time instead of 80.
import { grouped } from '../wording.js';

interface Layout {
  /** The values at the left and the right edge. */
  domain: [left: number, right: number];
  ticks: number[];
  /** In pixels, from 0% up to 100%. */
  height: number;
  xLabel: string;
  yLabel?: string;
}

/** In pixels. The page's review.css places its cursor by these. */
const MARGIN = { top: 16, right: 16, bottom: 48, left: 42 };
const Y_LABEL_HEIGHT = 14;

/** Horizontal positions are in percent, so a chart fits any width and its text keeps its size. */
export class RateAxes {
  readonly svgHeight: number;

  constructor(private readonly layout: Layout) {
    this.svgHeight = this.y(0) + MARGIN.bottom;
  }

  /** In percent of the width. A value past the right edge is put on that edge. */
  x(value: number): number {
    const [left, right] = this.layout.domain;
    return Number(((100 * (Math.min(value, right) - left)) / (right - left)).toFixed(2));
  }

  /** In pixels from the top. */
  y(rate: number): number {
    const { height, yLabel } = this.layout;
    return Number((MARGIN.top + (yLabel ? Y_LABEL_HEIGHT : 0) + (1 - rate) * height).toFixed(1));
  }

  line(from: [value: number, rate: number], to: [value: number, rate: number], attributes: string): string {
    return `<line x1="${this.x(from[0])}%" y1="${this.y(from[1])}" x2="${this.x(to[0])}%" y2="${this.y(to[1])}" ${attributes}/>`;
  }

  /** The whole chart, with `marks` drawn over the axes. */
  svg(marks: string[]): string {
    const { domain, ticks, xLabel, yLabel } = this.layout;
    const grid = [0, 0.25, 0.5, 0.75, 1].map(
      (rate) =>
        this.line([domain[0], rate], [domain[1], rate], `stroke="currentColor" opacity="${rate ? 0.12 : 0.5}"`) +
        `<text x="-8" y="${this.y(rate) + 4}" text-anchor="end">${100 * rate}%</text>`,
    );
    const tickLabels = ticks.map(
      (tick) =>
        `<text x="${this.x(tick)}%" y="${this.y(0) + 22}" text-anchor="middle">${tick < 10 ? tick : grouped(tick)}</text>`,
    );
    const labels = [
      `<text x="100%" y="${this.svgHeight - 6}" text-anchor="end" font-weight="600">${xLabel}</text>`,
      yLabel ? `<text x="-40" y="12" font-weight="600">${yLabel}</text>` : '',
    ];
    const { left, right } = MARGIN;
    const style = `display:block;overflow:visible;margin:0 ${right}px 0 ${left}px;width:calc(100% - ${left + right}px)`;
    const content = [...grid, ...tickLabels, ...labels, ...marks].join('');
    return `<svg xmlns="http://www.w3.org/2000/svg" height="${this.svgHeight}" style="${style}" font-size="12" fill="currentColor">${content}</svg>`;
  }
}

/** From 0 to at least `most`, in at most 6 round steps. */
export function ticksUpTo(most: number): number[] {
  const power = 10 ** Math.floor(Math.log10(most / 6));
  const step = power * ([1, 2, 5, 10].find((factor) => 6 * factor * power >= most) as number);
  return Array.from({ length: Math.ceil(most / step) + 1 }, (_, at) => Number((at * step).toPrecision(6)));
}

/** Round whole numbers from 1 to `count`. */
export function countTicks(count: number): number[] {
  return ticksUpTo(Math.max(count, 6)).filter((tick) => tick > 0 && tick <= count);
}
