// The moves of recorded games at which a player had more than one to choose from.
import { directionsIn } from '../../2048/bots/move-sets.js';
import { createJudge } from '../../2048/bots/people/judgement.js';
import type { Model } from '../../2048/bots/people/style.js';
import { STYLES } from '../../2048/bots/people/styles.js';
import { PackedField } from '../../2048/field/packed-field.js';
import type { Session } from '../../2048/formats/session.js';
import { KEYS } from '../../2048/rules.js';
import { type Rules, turnsOf } from './playtests.js';

export interface Choice {
  /** Directions. */
  legal: readonly number[];
  played: number;
  /** As `Judge.features` gives them. */
  features: Float32Array;
}

export interface Agreement {
  choices: number;
  /** Of those, the ones at which the favourite was played. */
  agreed: number;
}

/** Each game's choices. With a `stride` above 1, only every so many. */
export function* choicesOf(games: readonly Session[], rules: Rules, stride = 1): Generator<void, Choice[][]> {
  const field = new PackedField(rules.size);
  const judge = createJudge({ style: STYLES.recorded, skill: 0 }, rules);
  const all: Choice[][] = [];
  let seen = 0;
  for (const game of games) {
    const choices: Choice[] = [];
    for (const turn of openTurnsOf(game, field)) {
      if (seen++ % stride === 0) choices.push({ ...turn, features: judge.features(field.ranks()).slice() });
      yield;
    }
    all.push(choices);
  }
  return all;
}

export function* agreementOf(model: Model, games: readonly Session[], rules: Rules): Generator<void, Agreement> {
  const field = new PackedField(rules.size);
  const judge = createJudge(model, rules);
  const agreement = { choices: 0, agreed: 0 };
  for (const game of games) {
    for (const { played } of openTurnsOf(game, field)) {
      const ratings = judge.rate(field.ranks());
      agreement.choices++;
      agreement.agreed += Number(ratings.indexOf(Math.max(...ratings)) === played);
      yield;
    }
  }
  return agreement;
}

/** A key that changed nothing was no choice of a move, and one that was only guessed may not be the choice made. */
function* openTurnsOf(game: Session, field: PackedField): Generator<Omit<Choice, 'features'>, void> {
  for (const { key, ambiguous } of turnsOf(game, field)) {
    const legal = directionsIn(field.legalMoves());
    const played = KEYS.indexOf(key);
    if (!ambiguous && legal.length > 1 && legal.includes(played)) yield { legal, played };
  }
}
