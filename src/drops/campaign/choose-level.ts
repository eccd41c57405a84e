// Chooses one level. It draws on its own stream of the seed, so it can be made without the levels before it.
import { InputError } from '../../core/input-error.js';
import { streamRandom } from '../../core/random.js';
import type { Rate } from '../../core/rate.js';
import { percent } from '../../core/wording.js';
import { fewestClicks } from '../difficulty/fewest-clicks.js';
import { playModel } from '../difficulty/rate.js';
import type { Board, State } from '../rules.js';
import { bonusText } from '../settings.js';
import { byAgreement, type Candidate, CandidateSource, standardError } from './candidates.js';
import { type Plan, targetOf } from './plan.js';

/** A state to play from. `status` and `blobClicksOnly` say what is proved of `clicks`, as in a `Solution`. */
export interface RatedLevel extends State {
  /** From 1. */
  level: number;
  clicks: number;
  /** It clears the board under all 24 landing orders. */
  solution: [row: number, column: number][];
  /** The model player's, on games that were played after the level was picked. */
  clearRate: Rate;
  status: 'optimal' | 'best-found';
  blobClicksOnly: boolean;
}

/** How far a level's rate may be from its target, round by round. The first is under half of the usual step. */
const TOLERANCES = [0.014, 0.014, 0.014, 0.025, 0.05];
/** A round ends with this many new candidates, or after this many boards. */
const ROUND = { candidates: 16, boards: 500 } as const;
const CLOSER_GAMES = [1000, 2000, 4000];
/** About half a second of work. */
const SOLVER_WORK = 25_000_000;
/** How many boards are passed over because only the proof for empty cells is missing. */
const MOST_UNPROVED = 3;

/** `taken` holds the `canonicalForm` of each board that is already a level. */
export function* chooseLevel(plan: Plan, level: number, taken: ReadonlySet<string>): Generator<unknown, RatedLevel> {
  const target = targetOf(plan, level);
  const source = new CandidateSource(plan, target, streamRandom(plan.seed, level));
  const candidates: Candidate[] = [];
  const tried = new Set<Candidate>();
  let unproved = 0;
  for (const [round, tolerance] of TOLERANCES.entries()) {
    for (let boards = 0; boards < ROUND.boards && candidates.length < (round + 1) * ROUND.candidates; boards++) {
      const candidate = yield* source.draw(tolerance);
      if (candidate && !taken.has(canonicalForm(candidate.state.board))) candidates.push(candidate);
    }
    const share = round < TOLERANCES.length - 1 ? 1 / 3 : 1;
    for (const candidate of byAgreement(candidates).slice(0, Math.ceil(share * candidates.length))) {
      if (tried.has(candidate) || !(yield* isOnTarget(candidate, target, tolerance))) continue;
      tried.add(candidate);
      const { state } = candidate;
      const fewest = yield* fewestClicks(state, SOLVER_WORK, (amongBlobs) => !amongBlobs.dependsOnTies);
      const { status, clicks, blobClicksOnly, dependsOnTies } = fewest;
      if ((status !== 'optimal' && status !== 'best-found') || dependsOnTies) continue;
      if (status === 'optimal' && blobClicksOnly && unproved++ < MOST_UNPROVED) continue;
      const { clearRate } = yield* playModel(state, plan.seed);
      if (Math.abs(clearRate.value - target) > tolerance) continue;
      return { level, ...state, clicks: clicks.length, solution: clicks, clearRate, status, blobClicksOnly };
    }
  }
  throw new InputError(whyNone(plan, target, source.seen));
}

/** A text that is the same for a board and for its rotations and mirror images. */
export function canonicalForm(board: Board): string {
  const forms: string[] = [];
  for (let turned = board; forms.length < 8; ) {
    const before = turned;
    turned = before.map((_, column) => before.map((sizes) => sizes[column]).reverse());
    forms.push(turned.join(), turned.toReversed().join());
  }
  return forms.sort()[0];
}

/** Plays on while the rate may be near enough for fresh games to confirm it. */
function* isOnTarget({ state, trial }: Candidate, target: number, tolerance: number): Generator<unknown, boolean> {
  for (const games of CLOSER_GAMES) {
    yield* trial.playUpTo(games);
    if (Math.abs(trial.rate(state.tank) - target) > 0.7 * tolerance + standardError(target, games) / 2) return false;
  }
  return true;
}

function whyNone(plan: Plan, target: number, seen: CandidateSource['seen']): string {
  const { size, burst, rules, tank } = plan;
  const settings = `${rules} rules${bonusText(plan)}, burst size ${burst}${tank ? ` and tank ${tank}` : ''}`;
  const missing = `no ${size}x${size} level with a clear rate near ${percent(target)}% was found for ${settings}`;
  if (tank && seen.low > target) return `${missing}: every board is easier. Give a smaller tank, or none`;
  if (tank && seen.high < target) return `${missing}: every board is harder. Give a larger tank, or none`;
  const others = tank ? 'another tank or none, ' : '';
  return `${missing}: too few boards come near it. Try ${others}another size or burst size, or a narrower range`;
}
