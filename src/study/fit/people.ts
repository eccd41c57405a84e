// Who played, and how, as far as the moves tell. The results have their say afterwards, in skill.ts.
import { groupedBy } from '../../core/lists.js';
import type { Choice } from './choices.js';
import type { Coefficients } from './coefficients.js';
import { kindsAmong } from './kinds.js';
import type { Ending, Playtest } from './playtests.js';
import { fitCoefficients, logLikelihood } from './style.js';

/** A recorded game, and what it shows. */
export interface Observed {
  game: Playtest;
  /** Its place among all the games. */
  number: number;
  /** An index into the fit's sets of rules. */
  ruleSet: number;
  choices: Choice[];
  /** Unset if the record begins in the middle of its game. */
  ending?: Ending;
}

export interface Kind {
  coefficients: Coefficients;
  games: Observed[];
}

/** A tester, or all the games of one kind that name none. */
export interface Participant {
  name: string | null;
  games: Observed[];
  /** One for each set of rules played. */
  parts: Part[];
}

/** How one participant plays under one set of rules. */
export interface Part {
  kind: Kind;
  ruleSet: number;
  games: Observed[];
  coefficients: Coefficients;
  /** How much stronger it is than its moves show: see `habitsOf`. */
  shift: number;
}

/** How far a tester's weights are expected to lie from those of the tester's kind. */
const OWN_DEVIATION = 0.25;
/** With more pairs of a tester and a set of rules, the player's file could outgrow its limit. */
export const MOST_PARTS = 500;

/** Testers come first, in the order of their first games. */
export function* participantsIn(games: readonly Observed[], byName: boolean): Generator<void, Participant[]> {
  const players = groupedBy(games, (one) => one.game.tester ?? one);
  const { coefficients, kindOf } = yield* kindsAmong(players.map((own) => own.flatMap(({ choices }) => choices)));
  const kinds = coefficients.map((own, kind) => ({
    coefficients: own,
    games: players.filter((_, player) => kindOf[player] === kind).flat(),
  }));
  const nameOf = ({ game }: Observed): string | null => (byName ? (game.tester ?? null) : null);
  const participants: Participant[] = [];
  for (const kind of kinds) {
    for (const own of groupedBy(kind.games, nameOf)) {
      const overall = own.length === kind.games.length ? kind.coefficients : yield* drawnToward(kind.coefficients, own);
      const parts: Part[] = [];
      for (const played of groupedBy(own, ({ ruleSet }) => ruleSet)) {
        const coefficients = played.length === own.length ? overall : yield* drawnToward(overall, played);
        parts.push({ kind, ruleSet: played[0].ruleSet, games: played, coefficients, shift: 0 });
      }
      participants.push({ name: nameOf(own[0]), games: own, parts });
    }
  }
  const placeOf = ({ name, games: [first] }: Participant): number =>
    name === null ? games.length : games.indexOf(first);
  return participants.sort((a, b) => placeOf(a) - placeOf(b));
}

/** As James and Stein do, it keeps only that share of the games' own fit which chance does not explain. */
function* drawnToward(centre: Coefficients, games: readonly Observed[]): Generator<void, Coefficients> {
  const own = yield* fitCoefficients(games, { centre, deviation: OWN_DEVIATION, anySkill: true });
  const choices = games.flatMap((game) => game.choices);
  const gain = logLikelihood(own, choices) - logLikelihood(centre, choices);
  const byChance = centre.length / 2;
  const kept = gain > byChance ? 1 - byChance / gain : 0;
  return centre.map((value, at) => value + kept * (own[at] - value));
}
