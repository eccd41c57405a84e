// The moves of recorded games at which a player had more than one to choose from.

import { createJudge } from '../../2048/bots/people/judge.js';
import type { Model } from '../../2048/bots/people/style.js';
import { STYLES } from '../../2048/bots/people/styles.js';
import { createField, type Field } from '../../2048/engine/field.js';
import { directionsIn } from '../../2048/engine/move-sets.js';
import type { Session } from '../../2048/formats/session.js';
import { KEYS } from '../../2048/rules/move.js';
import type { Rules } from '../../2048/rules/rules.js';
import { turnsOf } from './playtests.js';

export interface Choice {
  /** These two are indexes into KEYS. */
  legal: readonly number[];
  played: number;
  /** As `Judge.features` gives them. */
  features: Float32Array;
}

interface Agreement {
  choices: number;
  /** The choices at which the model's favourite move was played. */
  agreed: number;
}

/** Each game's choices, of which one in every `stride` is kept. */
export function* choicesOf(games: readonly Session[], rules: Rules, stride = 1): Generator<void, Choice[][]> {
  const field = createField(rules);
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
  const field = createField(rules);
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

/** Skips forced moves, keys that changed nothing, and keys that the reader had to guess. */
function* openTurnsOf(game: Session, field: Field): Generator<Omit<Choice, 'features'>, void> {
  for (const { key, ambiguous } of turnsOf(game, field)) {
    const legal = directionsIn(field.legalMoves());
    const played = KEYS.indexOf(key);
    if (!ambiguous && legal.length > 1 && legal.includes(played)) yield { legal, played };
  }
}
