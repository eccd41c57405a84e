// The risk over a game. The game is cut into stretches, and each is shown by the move that seemed riskiest.
import { type Mistake, riskOf, type Suspect } from './mistakes.js';
import type { Playouts } from './playouts.js';
import type { Turn } from './turns.js';

export interface RiskPoint {
  move: number;
  /** Of the move played. */
  risk: number;
}

const MOST_STRETCHES = 80;
/** A point that seems tense, by rough playouts or by the first of these, gets the second. */
const PLAYOUTS = { calm: 48, tense: 128 };
const LEAST_TENSE_RISK = 0.06;

/** The last move of each stretch. */
export function stretchEnds(moves: number): number[] {
  const stretches = Math.min(moves, MOST_STRETCHES);
  return Array.from({ length: stretches }, (_, at) => Math.ceil(((at + 1) * moves) / stretches));
}

/** The fewest. */
export function playoutsOfCurve(turns: number): number {
  return Math.min(turns, MOST_STRETCHES) * PLAYOUTS.calm;
}

/** The mistakes keep their figures. The other points get fresh playouts, since they were picked for looking risky. */
export async function measureCurve(
  ends: number[],
  turns: Turn[],
  suspects: Suspect[],
  mistakes: Mistake[],
  playouts: Playouts,
): Promise<RiskPoint[]> {
  const points = new Map(mistakes.map(({ move, risk }) => [move, risk]));
  const seeming = new Map(suspects.map(({ turn, played }) => [turn, riskOf(played)]));
  const seemingRisk = (turn: Turn): number => seeming.get(turn) ?? 0;
  const picks = new Set(turns.filter(({ move }) => move === ends.at(-1)));
  for (const [at, end] of ends.entries()) {
    const isWithin = ({ move }: { move: number }): boolean => move > (ends[at - 1] ?? 0) && move <= end;
    const within = turns.filter(isWithin);
    if (within.length === 0) points.set(end, 0);
    else if (!mistakes.some(isWithin)) picks.add(within.reduce((a, b) => (seemingRisk(a) > seemingRisk(b) ? a : b)));
  }
  const measure = async (starts: Turn[], gamesEach: number): Promise<void> => {
    const losses = await playouts.countLosses({ starts, gamesEach });
    for (const [at, { move }] of starts.entries()) points.set(move, Number((losses[at] / gamesEach).toFixed(4)));
  };
  const open = [...picks].filter(({ move }) => !points.has(move));
  await measure(
    open.filter((turn) => seemingRisk(turn) < LEAST_TENSE_RISK),
    PLAYOUTS.calm,
  );
  await measure(
    open.filter(({ move }) => (points.get(move) ?? 1) >= LEAST_TENSE_RISK),
    PLAYOUTS.tense,
  );
  return [...points].map(([move, risk]) => ({ move, risk })).sort((a, b) => a.move - b.move);
}
