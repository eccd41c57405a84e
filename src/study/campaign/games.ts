// Plays a campaign's games. Each batch has a seed of its own, so no game is ever counted twice.
import type { OwnBot } from '../../2048/bots/own.js';
import type { CheckedBot } from '../../2048/bots/table.js';
import type { GivenSettings } from '../../2048/rules/settings.js';
import { sum } from '../../core/lists.js';
import type { Random } from '../../core/random.js';
import { Dispatcher, type PlayedGame } from '../games/dispatcher.js';
import { checkRow } from '../games/setup.js';
import type { Runner } from '../games/shard.js';
import type { Tally } from '../games/tally.js';

export interface Request {
  settings: GivenSettings;
  bot: string | OwnBot;
  games: number;
  /** About the moves of one game. */
  moves: number;
}

export interface Played {
  tally: Tally;
  /** Empty unless the games were to be listed. */
  games: PlayedGame[];
}

/** `reached` is the campaign's progress once these are played, from 0 to 1. An abort rejects. */
export type Play = (requests: Request[], reached: number, options?: { list: boolean }) => Promise<Played[]>;

/** In moves of `random`. A shard is small, so that the few batches of a round of trials keep several threads busy. */
const SHARD_WORK = 600_000;

/** The time of a move, where `random` takes 1. A user's bot may take any time, so it is assumed to be slow. */
export function costOf({ cost, simple, person }: CheckedBot): number {
  return simple || person ? cost : Math.max(cost, 100);
}

export function createPlay(
  runner: Runner,
  seeds: Random,
  signal: AbortSignal | undefined,
  onShard: (games: number, share: number) => void,
): Play {
  let share = 0;
  return async (requests, reached, { list } = { list: false }) => {
    const batches = requests.map(({ settings, bot, games, moves }) => {
      const row = checkRow(settings, bot);
      return { row, seed: seeds.word(), games, shardGames: Math.ceil(SHARD_WORK / (moves * costOf(row.bot))) };
    });
    const perGame = Math.max(0, reached - share) / sum(batches.map(({ games }) => games));
    const dispatcher = new Dispatcher(batches, (_, games) => {
      share += games * perGame;
      onShard(games, Math.min(1, share));
    });
    const listed = batches.map((): PlayedGame[] => []);
    await dispatcher.run(runner, { signal, onGames: list ? (at, games) => listed[at].push(...games) : undefined });
    signal?.throwIfAborted();
    return dispatcher.tallies().map((tally, at) => ({ tally, games: listed[at] }));
  };
}
