// The simulated games that a fit sets beside the recorded ones.
import type { OwnBot } from '../../2048/bots/own.js';
import type { Rules } from '../../2048/rules/rules.js';
import { settingsOf } from '../../2048/rules/settings.js';
import { sum } from '../../core/lists.js';
import { createRandom } from '../../core/random.js';
import { Dispatcher } from '../games/dispatcher.js';
import { checkRow } from '../games/setup.js';
import type { Runner } from '../games/shard.js';
import type { Ending } from './playtests.js';

export interface Scores {
  all: Ending[];
  mean: number;
  /** The standard deviation divided by the mean. */
  spread: number;
}

/** A trial stops at this many games or this many moves, but plays at least FEWEST_GAMES. */
export interface Budget {
  games: number;
  moves: number;
}

/** Plays fresh games for each request, all side by side. An abort rejects. */
export type PlayAll = (requests: { bot: string | OwnBot; games: number }[], rules: Rules) => Promise<Ending[][]>;

/** Plays a bot to the end of its games, in growing batches, until the budget is spent or `isEnough`. */
export type Trial = (bot: string | OwnBot, rules: Rules, isEnough?: (scores: Scores) => boolean) => Promise<Scores>;

const FEWEST_GAMES = 24;

export function playingOn(runner: Runner, seed: number, signal?: AbortSignal): PlayAll {
  const seeds = createRandom(seed);
  return async (requests, rules) => {
    const settings = settingsOf(rules);
    const batches = requests.map(({ bot, games }) => ({ row: checkRow(settings, bot), games, seed: seeds.word() }));
    const endings = requests.map((): Ending[] => []);
    await new Dispatcher(batches).run(runner, {
      signal,
      onGames: (at, games) =>
        endings[at].push(
          ...games.map((game) => ({ ...game, isFinished: game.ending !== 'capped', isWon: game.ending === 'won' })),
        ),
    });
    signal?.throwIfAborted();
    return endings;
  };
}

/** The budget counts games and moves, never time, so that a seed repeats a trial. */
export function trialWithin(budget: Budget, play: PlayAll): Trial {
  return async (bot, rules, isEnough) => {
    const all: Ending[] = [];
    for (let games = FEWEST_GAMES; games > 0; ) {
      all.push(...(await play([{ bot, games }], rules))[0]);
      if (isEnough?.(scoresOf(all))) break;
      const moves = Math.max(1, sum(all.map((game) => game.moves)));
      games = Math.min(
        all.length,
        Math.floor(Math.min(budget.games, (all.length * budget.moves) / moves)) - all.length,
      );
    }
    return scoresOf(all);
  };
}

export function scoresOf(all: Ending[]): Scores {
  const mean = sum(all.map(({ score }) => score)) / all.length;
  const squares = sum(all.map(({ score }) => (score - mean) * (score - mean)));
  return { all, mean, spread: squares === 0 ? 0 : Math.sqrt(squares / (all.length - 1)) / mean };
}
