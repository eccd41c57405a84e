// How often a fit names the move that was played, beside what it takes no fit to get.
import { sum } from '../../core/lists.js';
import type { Coefficients } from './coefficients.js';
import type { Kind, Observed } from './people.js';
import { favouriteOf, fitCoefficients, PRIOR } from './style.js';

/** Shares of the choices. All are null if there is only one game. */
export interface Agreement {
  /** Where the player's favourite was played, in games left out of the fit. */
  agreement: number | null;
  /** The same for `human:casual`, and for a legal move drawn at random. */
  agreementBaseline: number | null;
  agreementByChance: number | null;
}

/** Each half of a kind's games is judged by a fit to the other half, since the moves of one game are much alike. */
export function* agreementAmong(kinds: readonly Kind[]): Generator<void, Agreement> {
  const hasChoices = ({ choices }: Observed): boolean => choices.length > 0;
  const all = kinds.flatMap(({ games }) => games).filter(hasChoices);
  if (all.length < 2) return { agreement: null, agreementBaseline: null, agreementByChance: null };
  const agreedIn = (games: Observed[], coefficients: Coefficients): number =>
    games.flatMap(({ choices }) => choices).filter((choice) => favouriteOf(coefficients, choice) === choice.played)
      .length;
  let agreed = 0;
  for (const { games, coefficients } of kinds) {
    const halves = [0, 1].map((half) => games.filter(hasChoices).filter((_, at) => at % 2 === half));
    for (const [half, leftOut] of halves.entries()) {
      const others = halves[1 - half].length > 0 ? halves[1 - half] : all.filter((game) => !leftOut.includes(game));
      if (leftOut.length > 0) agreed += agreedIn(leftOut, yield* fitCoefficients(others, PRIOR, coefficients));
    }
  }
  const choices = all.flatMap((game) => game.choices);
  return {
    agreement: agreed / choices.length,
    agreementBaseline: agreedIn(all, PRIOR.centre) / choices.length,
    agreementByChance: sum(choices.map(({ legal }) => 1 / legal.length)) / choices.length,
  };
}
