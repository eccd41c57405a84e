import { nameOfModel } from '../../2048/bots/human.js';
import type { Model } from '../../2048/bots/people/style.js';
import type { Rules } from '../../2048/rules/rules.js';
import { settingsOf } from '../../2048/rules/settings.js';
import { sum } from '../../core/lists.js';
import type { PlayBatch } from '../games/dispatcher.js';
import { checkRow } from '../games/setup.js';

export interface Scores {
  /** One for each game. */
  all: number[];
  mean: number;
  /** The standard deviation divided by the mean. */
  spread: number;
}

/** A trial stops at this many games or this many moves, but plays at least FEWEST_GAMES. */
export interface Budget {
  games: number;
  moves: number;
}

/** Plays a model to the end of its games, in growing batches, until the budget is spent or `isEnough`. */
export type Trial = (model: Model, rules: Rules, isEnough?: (scores: Scores) => boolean) => Promise<Scores>;

const FEWEST_GAMES = 24;

/** The budget counts games and moves, never time, so that a seed repeats a trial. */
export function trialWithin(budget: Budget, play: PlayBatch): Trial {
  return async (model, rules, isEnough) => {
    const row = checkRow(settingsOf(rules), nameOfModel(model));
    const all: number[] = [];
    let moves = 0;
    for (let games = FEWEST_GAMES; games > 0; ) {
      await play({ row, games }, (played) => {
        all.push(...played.map(({ score }) => score));
        moves += sum(played.map((game) => game.moves));
      });
      if (isEnough?.(scoresOf(all))) break;
      const affordable = Math.min(budget.games, Math.floor((all.length * budget.moves) / Math.max(moves, 1)));
      games = Math.min(all.length, affordable - all.length);
    }
    return scoresOf(all);
  };
}

export function scoresOf(all: number[]): Scores {
  const mean = sum(all) / all.length;
  const squares = sum(all.map((score) => (score - mean) * (score - mean)));
  return { all, mean, spread: squares === 0 ? 0 : Math.sqrt(squares / (all.length - 1)) / mean };
}
