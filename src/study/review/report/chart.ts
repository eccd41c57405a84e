// The chart of a review: the risk over the game, with the mistakes marked.
import { type Chart, COLOURS } from '../../../core/report/chart.js';
import { countTicks, RateAxes } from '../../../core/report/rate-axes.js';
import { grouped } from '../../../core/wording.js';
import type { Review } from '../review.js';
import { riskMeaning, riskText } from './wording.js';

export const RISK_COLOURS = { line: COLOURS[0], mistake: COLOURS[6], better: COLOURS[2] };

/** Two numbered marks overlap on a phone if they are nearer than this, in percent of the width and in pixels of height. */
const MARK_ROOM = { x: 7, y: 20 };

/** With `linkTo`, each mistake's mark leads to that address. Every mark has its move in `data-move`. */
export function drawRiskChart(review: Review, linkTo?: (move: number) => string): Chart {
  const { moves, curve, mistakes } = review;
  const axes = new RateAxes({ domain: [0, moves], ticks: countTicks(moves), height: 180, xLabel: 'Move' });
  const points = curve.map(({ move, risk }) => `${axes.x(move)},${axes.y(risk)}`).join(' ');
  const start = `0,${axes.y(curve[0].risk)}`;
  // A polyline takes no percentages, so the curve is a picture of its own, stretched to the width.
  const line =
    `<svg viewBox="0 0 100 ${axes.svgHeight}" preserveAspectRatio="none" overflow="visible">` +
    `<polygon points="0,${axes.y(0)} ${start} ${points} 100,${axes.y(0)}" fill="${RISK_COLOURS.line}" opacity=".18"/>` +
    `<polyline points="${start} ${points}" fill="none" stroke="${RISK_COLOURS.line}" stroke-width="2" stroke-linejoin="round" vector-effect="non-scaling-stroke"/></svg>`;

  const numbered: { x: number; y: number }[] = [];
  const marks = mistakes.map(({ move, risk }, at) => {
    const [x, y] = [axes.x(move), axes.y(risk)];
    const hasRoom = numbered.every(
      (other) => Math.abs(other.x - x) > MARK_ROOM.x || Math.abs(other.y - y) > MARK_ROOM.y,
    );
    if (hasRoom) numbered.push({ x, y });
    const dot = `<circle cx="${x}%" cy="${y}" r="${hasRoom ? 10 : 4}" fill="${RISK_COLOURS.mistake}" style="stroke:var(--card, var(--surface))"/>`;
    const number = `<text x="${x}%" y="${y + 4}" text-anchor="middle" font-size="11" font-weight="700" fill="#fff">${at + 1}</text>`;
    const mark = `<g data-move="${move}"><title>Move ${grouped(move)}: ${riskText(risk)}</title>${dot}${hasRoom ? number : ''}</g>`;
    return { hasRoom, markup: linkTo ? `<a href="${linkTo(move)}">${mark}</a>` : mark };
  });
  // Numbered marks are drawn last, and the worst last of all, so that nothing hides them.
  const plainFirst = marks.toReversed().sort((a, b) => Number(a.hasRoom) - Number(b.hasRoom));

  return {
    title: 'Risk over the game',
    caption: `Risk is ${riskMeaning(review)}. The line is a rough estimate, through the riskiest move of each stretch.`,
    legend: [
      { name: 'After the move played', colour: RISK_COLOURS.line },
      ...(mistakes.length > 0 ? [{ name: 'Mistakes, the worst as 1', colour: RISK_COLOURS.mistake }] : []),
    ],
    svg: axes.svg([line, ...plainFirst.map(({ markup }) => markup)]),
  };
}
