// The win rates to expect of real people: a simulated rate, widened by what is not known of their style and skill.
import { distanceBetween, likenessAt } from '../../2048/bots/people/likeness.js';
import type { Person } from '../../2048/bots/strategy.js';
import type { Rules } from '../../2048/rules/rules.js';
import { sum } from '../../core/lists.js';
import { type Rate, rateOf } from '../../core/rate.js';
import type { Range } from '../../core/text/ranges.js';
import { liesWithin } from '../games/ranges.js';

export interface Band {
  low: number;
  high: number;
}

/** What playtests have shown of some people, for one set of rules. Games count as wins and losses that tell as much. */
export interface Knowledge {
  /** The games under these rules, and those under others. A built-in player's skill is given, so its `far` is Infinity. */
  near: number;
  far: number;
  /** The share of the other styles' spread that applies. Unset unless a fit has measured the style. */
  styleDoubt?: number;
}

export interface MorePlaytests extends Band {
  /** Under the rules in hand. The range is the forecast after them, if they bear out the simulated rate. */
  games: number;
}

/** A final score tells about as much of a win rate as two wins or losses do. */
export const FINISHED_GAME = 2;
/** However many games there are under other rules, so many under the rules in hand count as much. */
const FAR_GAMES_WORTH = 10 * FINISHED_GAME;
/** The style's doubt for people whose results are just those that their moves give. It rises to 1 with the misfit. */
const LEAST_STYLE_DOUBT = 0.1;
/** Moves that explain the results also tell of the skill, by up to this share of what the results do. */
const MOVES_WORTH = 0.5;
/** How far style is taken to move a win rate, where the other styles were not played. */
const UNMEASURED_STYLES = 0.2;
const PLAYTEST_SIZES = [10, 20, 30, 50, 75, 100, 150, 200, 300, 500];
/** More playtests are advised if they narrow the range by these points, and either by this share or to within the wish. */
const WORTHWHILE = { share: 1 / 3, points: 0.05 };

export function knowledgeOf(
  person: Pick<Person, 'playtests' | 'finishedGames' | 'skillKnown'>,
  rules: Rules,
): Knowledge {
  const { playtests, finishedGames, skillKnown } = person;
  if (!playtests) return { near: 0, far: skillKnown === false ? 0 : FINISHED_GAME * (finishedGames ?? Infinity) };
  const sets = playtests.map((set) => {
    const won = Object.entries(set.stoppedAt).map(([tile, count]) =>
      Number(tile) >= (rules.goal ?? Infinity) ? count : 0,
    );
    const likeness = likenessAt(distanceBetween(set.rules, rules));
    const weight = likeness * (set.finishedGames + sum(Object.values(set.stoppedAt)));
    // Under a move limit a game tells only whether it was won.
    const finished = (set.rules.moveLimit === null ? FINISHED_GAME : 1) * set.finishedGames;
    // A win under other rules may have been too easy to tell anything.
    const far = (1 - likeness) * finished;
    return { near: likeness * (finished + sum(won)), far, weight, misfit: set.misfit };
  });
  const weight = sum(sets.map((set) => set.weight));
  const misfit = weight > 0 ? sum(sets.map((set) => set.weight * set.misfit)) / weight : 1;
  return {
    near: sum(sets.map(({ near }) => near)),
    far: skillKnown === false ? 0 : sum(sets.map(({ far }) => far)),
    styleDoubt: LEAST_STYLE_DOUBT + (1 - LEAST_STYLE_DOUBT) * misfit,
  };
}

/**
 * How far style may move a figure, from its value in each other style. Of a measured style only the carrying over to
 * other rules is in doubt, so the spread is centred on `own`, and shrinks as games under these rules replace it.
 */
export function bandOf(own: number, others: readonly number[], { near, styleDoubt }: Knowledge, most = 1): Band | null {
  if (others.length === 0) return null;
  const scale = (styleDoubt ?? 1) * farShare(near);
  const centre = styleDoubt === undefined ? own : sum(others) / others.length;
  const moved = (value: number): number => Math.min(most, Math.max(0, scale * value + (own - scale * centre)));
  return { low: moved(Math.min(...others)), high: moved(Math.max(...others)) };
}

/** `styles` are the win rates of the other styles. The range holds their band and the rate's own interval. */
export function forecastOf(winRate: Rate, styles: readonly number[], knowledge: Knowledge): Band {
  const { value } = winRate;
  const others = styles.length > 0 ? styles : [value - UNMEASURED_STYLES, value + UNMEASURED_STYLES];
  const band = bandOf(value, others, knowledge) as Band;
  const simulated = { low: Math.min(winRate.low, band.low), high: Math.max(winRate.high, band.high) };
  const { near, far, styleDoubt = 1 } = knowledge;
  const games = (near + far * farShare(near)) * (1 + MOVES_WORTH * (1 - styleDoubt));
  if (games === Infinity) return simulated;
  const skill = games > 0 ? rateOf(value * games, games) : { low: 0, high: 1 };
  // The two doubts are independent, so their squares add.
  const margin = (end: keyof Band): number => {
    const [one, other] = [simulated[end] - value, skill[end] - value];
    return Math.sqrt(one * one + other * other);
  };
  return { low: Math.max(0, value - margin('low')), high: Math.min(1, value + margin('high')) };
}

/** The fewest further playtests that would settle the wish, or else narrow the forecast much. Undefined if none would. */
export function morePlaytests(
  winRate: Rate,
  styles: readonly number[],
  knowledge: Knowledge,
  wish: Range = [0, 1],
): MorePlaytests | undefined {
  const now = forecastOf(winRate, styles, knowledge);
  // Playtests would replace a built-in player, and its given skill with it.
  const far = Number.isFinite(knowledge.far) ? knowledge.far : 0;
  const narrower = PLAYTEST_SIZES.map((games) => {
    const near = knowledge.near + FINISHED_GAME * games;
    return { games, ...forecastOf(winRate, styles, { ...knowledge, near, far }) };
  }).filter((after) => widthOf(now) - widthOf(after) >= WORTHWHILE.points);
  const settling = liesWithin(now, wish) ? undefined : narrower.find((after) => liesWithin(after, wish));
  return settling ?? narrower.find((after) => widthOf(after) <= (1 - WORTHWHILE.share) * widthOf(now));
}

export function widthOf({ low, high }: Band): number {
  return high - low;
}

/** The share of a forecast that rests on games under other rules. */
function farShare(near: number): number {
  return FAR_GAMES_WORTH / (FAR_GAMES_WORTH + near);
}
