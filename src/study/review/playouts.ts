import { enoughRoom, RISK_BOT, RISK_MOVES, type Start } from '../../2048/bots/risk.js';
import type { Rules } from '../../2048/rules/rules.js';
import { settingsOf } from '../../2048/rules/settings.js';
import type { PlayBatch } from '../games/dispatcher.js';
import { checkRow } from '../games/setup.js';
import type { Tracker } from './progress.js';

interface Batch {
  starts: Start[];
  gamesEach: number;
  /** A rough playout ends as soon as the field has room again. See `enoughRoom`. */
  isRough?: boolean;
}

/** Returns the games lost from each start. */
export type CountLosses = (batch: Batch) => Promise<number[]>;

/** About the length of a rough playout from a crowded field. */
const ROUGH_MOVES = 20;
/** In moves times cells: about 50 ms. */
const SHARD_WORK = 400_000;

/** About the number of moves that these playouts take. */
export function workOf(playouts: number, isRough = false): number {
  return playouts * (isRough ? ROUGH_MOVES : RISK_MOVES);
}

export function lossCounter(rules: Rules, play: PlayBatch, track: Tracker): CountLosses {
  const row = checkRow({ ...settingsOf(rules), startTiles: 1, maxMoves: RISK_MOVES }, RISK_BOT);
  return async ({ starts: list, gamesEach, isRough }) => {
    const games = list.length * gamesEach;
    const shardGames = Math.ceil(SHARD_WORK / (workOf(1, isRough) * rules.size.rows * rules.size.columns));
    const starts = { list, gamesEach, ...(isRough && { enoughRoom: enoughRoom(rules) }) };
    const losses = list.map(() => 0);
    const onDone = track(games, workOf(1, isRough));
    await play({ row, games, shardGames, starts }, (played) => {
      for (const { game, ending } of played) losses[Math.floor(game / gamesEach)] += Number(ending === 'lost');
      onDone(played[0].game + played.length);
    });
    return losses;
  };
}
