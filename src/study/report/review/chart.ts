// Risk over a game. Places across are in percent, so the chart takes any width and its text keeps its size.

import { type Chart, COLOURS } from '../../../core/report/chart.js';
import { grouped } from '../../../core/wording.js';
import type { Review } from '../../review/review.js';
import { ticksUpTo } from '../design/chart.js';
import { RISK_MEANING, riskText } from './wording.js';

export const RISK_COLOURS = { line: COLOURS[0], mistake: COLOURS[6], better: COLOURS[2] };

const PLOT = { top: 16, height: 180 };
const HEIGHT = 228;
/** Two numbered marks overlap on a phone if they are nearer than this, in percent across and in pixels down. */
const MARK_ROOM = { across: 7, down: 20 };

/** With `linkTo`, each mistake's mark leads to that address. Every mark has its move in `data-move`. */
export function drawRiskChart({ moves, curve, mistakes }: Review, linkTo?: (move: number) => string): Chart {
  const across = (move: number): number => Number(((100 * move) / moves).toFixed(2));
  const down = (risk: number): number => Number((PLOT.top + (1 - risk) * PLOT.height).toFixed(1));

  const grid = [0, 0.25, 0.5, 0.75, 1].map(
    (risk) =>
      `<line x2="100%" y1="${down(risk)}" y2="${down(risk)}" stroke="currentColor" opacity="${risk ? 0.12 : 0.5}"/>` +
      `<text x="-8" y="${down(risk) + 4}" text-anchor="end">${100 * risk}%</text>`,
  );
  const ticks = ticksUpTo(Math.max(moves, 6)).filter((move) => move > 0 && move <= moves);
  const axis = [
    `<text x="-8" y="${down(0) + 22}" text-anchor="end">Move</text>`,
    ...ticks.map(
      (move) => `<text x="${across(move)}%" y="${down(0) + 22}" text-anchor="middle">${grouped(move)}</text>`,
    ),
  ];
  const points = curve.map(({ move, risk }) => `${across(move)},${down(risk)}`).join(' ');
  const start = `0,${down(curve[0].risk)}`;
  const line =
    `<svg viewBox="0 0 100 ${HEIGHT}" preserveAspectRatio="none" overflow="visible">` +
    `<polygon points="0,${down(0)} ${start} ${points} 100,${down(0)}" fill="${RISK_COLOURS.line}" opacity=".18"/>` +
    `<polyline points="${start} ${points}" fill="none" stroke="${RISK_COLOURS.line}" stroke-width="2" stroke-linejoin="round" vector-effect="non-scaling-stroke"/></svg>`;

  const numbered: { x: number; y: number }[] = [];
  const marks = mistakes.map(({ move, risk }, at) => {
    const [x, y] = [across(move), down(risk)];
    const hasRoom = numbered.every(
      (other) => Math.abs(other.x - x) > MARK_ROOM.across || Math.abs(other.y - y) > MARK_ROOM.down,
    );
    if (hasRoom) numbered.push({ x, y });
    const dot = `<circle cx="${x}%" cy="${y}" r="${hasRoom ? 10 : 4}" fill="${RISK_COLOURS.mistake}" style="stroke:var(--card, var(--surface))"/>`;
    const number = `<text x="${x}%" y="${y + 4}" text-anchor="middle" font-size="11" font-weight="700" fill="#fff">${at + 1}</text>`;
    const mark = `<g data-move="${move}"><title>Move ${grouped(move)}: ${riskText(risk)}</title>${dot}${hasRoom ? number : ''}</g>`;
    return { hasRoom, markup: linkTo ? `<a href="${linkTo(move)}">${mark}</a>` : mark };
  });
  const plainFirst = marks.toReversed().sort((a, b) => Number(a.hasRoom) - Number(b.hasRoom));

  const style = 'display:block;overflow:visible;margin:0 12px 0 42px;width:calc(100% - 54px)';
  const parts = [...grid, ...axis, line, ...plainFirst.map(({ markup }) => markup)];
  return {
    title: 'Risk over the game',
    caption: `Risk is ${RISK_MEANING}. The line is a rough estimate, through the riskiest move of each stretch.`,
    legend: [
      { name: 'After the move played', colour: RISK_COLOURS.line },
      ...(mistakes.length > 0 ? [{ name: 'Mistakes, the worst as 1', colour: RISK_COLOURS.mistake }] : []),
    ],
    svg: `<svg xmlns="http://www.w3.org/2000/svg" height="${HEIGHT}" style="${style}" font-size="12" fill="currentColor">${parts.join('')}</svg>`,
  };
}
