// The risk over a game. The game is cut into stretches, and each is shown by the move that seemed riskiest.
import { type Mistake, riskOf, type Suspect } from './mistakes.js';
import type { CountLosses } from './playouts.js';
import type { Turn } from './turns.js';

export interface RiskPoint {
  move: number;
  /** The risk after the move that was played. */
  risk: number;
}

const MOST_STRETCHES = 80;
/** The playouts for a point of the curve. One that earlier playouts put at RISKY_FROM or above gets more. */
const PLAYOUTS = { safe: 48, risky: 128 };
const RISKY_FROM = 0.06;

/** The last move of each stretch. */
export function stretchEnds(moves: number): number[] {
  const stretches = Math.min(moves, MOST_STRETCHES);
  return Array.from({ length: stretches }, (_, at) => Math.ceil(((at + 1) * moves) / stretches));
}

/** The fewest playouts that the curve takes. */
export function playoutsOfCurve(turns: number): number {
  return Math.min(turns, MOST_STRETCHES) * PLAYOUTS.safe;
}

/** The mistakes keep their figures. The other points get fresh playouts, since they were picked for looking risky. */
export async function measureCurve(
  ends: number[],
  turns: Turn[],
  suspects: Suspect[],
  mistakes: Mistake[],
  countLosses: CountLosses,
): Promise<RiskPoint[]> {
  const points = new Map(mistakes.map(({ move, risk }) => [move, risk]));
  const roughRisks = new Map(suspects.map(({ turn, played }) => [turn, riskOf(played)]));
  const roughRisk = (turn: Turn): number => roughRisks.get(turn) ?? 0;
  const picks = new Set(turns.filter(({ move }) => move === ends.at(-1)));
  for (const [at, end] of ends.entries()) {
    const isWithin = ({ move }: { move: number }): boolean => move > (ends[at - 1] ?? 0) && move <= end;
    const within = turns.filter(isWithin);
    if (within.length === 0) points.set(end, 0);
    else if (!mistakes.some(isWithin)) picks.add(within.reduce((a, b) => (roughRisk(a) > roughRisk(b) ? a : b)));
  }
  const measure = async (starts: Turn[], gamesEach: number): Promise<void> => {
    const losses = await countLosses({ starts, gamesEach });
    for (const [at, { move }] of starts.entries()) points.set(move, Number((losses[at] / gamesEach).toFixed(4)));
  };
  const open = [...picks].filter(({ move }) => !points.has(move));
  const seemSafe = open.filter((turn) => roughRisk(turn) < RISKY_FROM);
  await measure(seemSafe, PLAYOUTS.safe);
  const risky = open.filter(({ move }) => (points.get(move) ?? 1) >= RISKY_FROM);
  await measure(risky, PLAYOUTS.risky);
  return [...points].map(([move, risk]) => ({ move, risk })).sort((a, b) => a.move - b.move);
}
