// The moves of recorded games at which a player had more than one to choose from.

import { createJudge } from '../../2048/bots/people/judge.js';
import { FEATURE_COUNT } from '../../2048/bots/people/offsets.js';
import { type Model, skillWithForesight } from '../../2048/bots/people/style.js';
import { INDIFFERENT } from '../../2048/bots/people/styles.js';
import { isHurried } from '../../2048/bots/search/hurry.js';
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
  /** As `Judge.features` gives them, and last the four ratings that a foresight of 1 adds. */
  features: Float32Array;
}

interface Agreement {
  choices: number;
  /** The choices at which the model's favourite move was played. */
  agreed: number;
}

/** Each game's choices. Of a long game, about `mostEach` are kept, spread evenly. */
export function* choicesOf(games: readonly Session[], rules: Rules, mostEach = Infinity): Generator<void, Choice[][]> {
  const field = createField(rules);
  const glancing = createJudge({ style: INDIFFERENT, skill: 0 }, rules);
  const searching = createJudge({ style: INDIFFERENT, skill: skillWithForesight(1) }, rules);
  const all: Choice[][] = [];
  for (const game of games) {
    const choices: Choice[] = [];
    let seen = 0;
    for (const { legal, played } of openTurnsOf(game, field)) {
      if (choices.length * game.moves.length > seen++ * mostEach) continue;
      const features = new Float32Array(4 * FEATURE_COUNT + 4);
      features.set(glancing.features(field.ranks()));
      const ratings = searching.rate(field.ranks());
      for (const move of legal) features[4 * FEATURE_COUNT + move] = ratings[move];
      choices.push({ legal, played, features });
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

/** Skips forced moves, keys that changed nothing, keys that the reader had to guess, and moves made in a hurry. */
function* openTurnsOf(game: Session, field: Field): Generator<Omit<Choice, 'features'>, void> {
  let moves = 0;
  for (const { key, ambiguous } of turnsOf(game, field)) {
    // In a very short game every move is hurried, so its first half counts all the same.
    if (isHurried({ moves: moves++, score: 0 }, field.rules) && 2 * moves > game.moves.length) return;
    const legal = directionsIn(field.legalMoves());
    const played = KEYS.indexOf(key);
    if (!ambiguous && legal.length > 1 && legal.includes(played)) yield { legal, played };
  }
}
