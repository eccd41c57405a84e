// Sorts players into kinds by their moves. Scores play no part, since a lucky game is no kind of its own.
import { range, sum } from '../../core/lists.js';
import type { Choice } from './choices.js';
import type { Coefficients } from './coefficients.js';
import { fitCoefficients, logLikelihood, PRIOR } from './style.js';

export interface Kinds {
  /** One for each kind. */
  coefficients: Coefficients[];
  /** The kind of each player. */
  kindOf: number[];
}

const MOST_KINDS = 6;
/** A new kind starts from the own fit of one of so many players. */
const MOST_FOUNDERS = 16;
/** A new kind must add this much to the log-likelihood. Chance alone adds about half the number of coefficients. */
const LEAST_GAIN = 30;

/** Adds kinds one by one, each time the one that explains the most. A player is a tester, or a game without one. */
export function* kindsAmong(players: readonly Choice[][]): Generator<void, Kinds> {
  const fitTo = (chosen: readonly Choice[][], start?: Coefficients) =>
    fitCoefficients(
      chosen.map((choices) => ({ choices })),
      PRIOR,
      start,
    );
  function* rated(coefficients: Coefficients): Generator<void, Rated> {
    const likelihoods: number[] = [];
    for (const choices of players) yield void likelihoods.push(logLikelihood(coefficients, choices));
    return { coefficients, likelihoods };
  }
  /** Gives each player its likeliest kind, and fits each kind to its players. */
  function* refitted(kinds: Rated[]): Generator<void, Rated[]> {
    const kindOf = likeliest(kinds);
    const fitted: Rated[] = [];
    for (const [kind, { coefficients }] of kinds.entries()) {
      const own = players.filter((_, player) => kindOf[player] === kind);
      if (own.length > 0) fitted.push(yield* rated(yield* fitTo(own, coefficients)));
    }
    return fitted;
  }

  let kinds = [yield* rated(yield* fitTo(players))];
  const founders: Rated[] = [];
  for (const choices of foundersAmong(players))
    founders.push(yield* rated(yield* fitTo([choices], kinds[0].coefficients)));
  for (let tries = 1; tries < MOST_KINDS && founders.length > 1; tries++) {
    const totals = founders.map((founder) => totalOf([...kinds, founder]));
    const more = yield* refitted([...kinds, founders[totals.indexOf(Math.max(...totals))]]);
    if (totalOf(more) - totalOf(kinds) < LEAST_GAIN) break;
    kinds = more;
  }
  if (kinds.length > 1) kinds = yield* refitted(kinds);
  return { coefficients: kinds.map(({ coefficients }) => coefficients), kindOf: likeliest(kinds) };
}

/** Some coefficients, and the log-likelihood of each player's choices under them. */
interface Rated {
  coefficients: Coefficients;
  likelihoods: number[];
}

function likeliest(kinds: readonly Rated[]): number[] {
  return kinds[0].likelihoods.map((_, player) => {
    const own = kinds.map(({ likelihoods }) => likelihoods[player]);
    return own.indexOf(Math.max(...own));
  });
}

function totalOf(kinds: readonly Rated[]): number {
  return sum(likeliest(kinds).map((kind, player) => kinds[kind].likelihoods[player]));
}

/** Spread evenly from those with the most choices to those with the fewest, so that strong and weak are among them. */
function foundersAmong(players: readonly Choice[][]): Choice[][] {
  const sorted = players.filter(({ length }) => length > 0).sort((a, b) => b.length - a.length);
  const count = Math.min(MOST_FOUNDERS, sorted.length);
  return range(0, count).map((place) => sorted[Math.floor((place * sorted.length) / count)]);
}
