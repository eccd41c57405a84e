import { nameOfModel } from '../../2048/bots/human.js';
import type { Model } from '../../2048/bots/people/style.js';
import { makeOdds } from '../../2048/odds.js';
import { makeSize } from '../../2048/size.js';
import { createRandom, type Random } from '../../core/random.js';
import type { Runner } from '../shard.js';
import { study } from '../study.js';
import type { Rules } from './playtests.js';

export interface Scores {
  /** One for each game. */
  all: number[];
  mean: number;
  /** The standard deviation over the mean. */
  spread: number;
}

/** A trial plays until it has this many games, or this many moves and the fewest games. */
export interface Budget {
  games: number;
  moves: number;
}

const FEWEST_GAMES = 24;

/** Plays models to the end of their games. It counts games and moves, never time, so that a seed repeats it. */
export class Trials {
  private readonly seeds: Random;

  constructor(
    seed: number,
    private readonly budget: Budget,
    private readonly runner: Runner,
    private readonly signal?: AbortSignal,
  ) {
    this.seeds = createRandom(seed);
  }

  /** Plays fresh games in growing batches, until the budget is spent or `isEnough`. */
  async play(
    model: Model,
    rules: Rules & { maxMoves?: number },
    isEnough?: (scores: Scores) => boolean,
  ): Promise<Scores> {
    const { budget, runner, signal } = this;
    const { size, spawn, ...others } = rules;
    const settings = {
      ...others,
      sizes: makeSize(size),
      spawns: [makeOdds(spawn)],
      bots: [nameOfModel(model)],
      goal: null,
    };
    const all: number[] = [];
    let moves = 0;
    for (let games = FEWEST_GAMES; games > 0; ) {
      await study(
        { ...settings, games, seed: this.seeds.word() },
        {
          runner,
          signal,
          onGames(_, played) {
            for (const game of played) {
              all.push(game.score);
              moves += game.moves;
            }
          },
        },
      );
      signal?.throwIfAborted();
      if (isEnough?.(scoresOf(all))) break;
      const affordable = Math.min(budget.games, Math.floor((all.length * budget.moves) / Math.max(moves, 1)));
      games = Math.min(all.length, affordable - all.length);
    }
    return scoresOf(all);
  }
}

export function scoresOf(all: number[]): Scores {
  const mean = all.reduce((sum, score) => sum + score, 0) / all.length;
  const squares = all.reduce((sum, score) => sum + (score - mean) * (score - mean), 0);
  return { all, mean, spread: squares === 0 ? 0 : Math.sqrt(squares / (all.length - 1)) / mean };
}
