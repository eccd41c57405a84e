import { type OwnBot, parseBotName, parseBuiltInName } from '../2048/bots/names.js';
import { checkStartTiles } from '../2048/game.js';
import { makeOdds, parseOdds, USUAL_SPAWN } from '../2048/odds.js';
import type { SingleGameSettings } from '../2048/playout/single.js';
import { checkSize, type Size } from '../2048/size.js';
import { isTile, rankOf } from '../2048/tiles.js';
import { checkWhole, InputError } from '../core/input-error.js';

/** Goes up whenever a seed's games change. */
export const ENGINE = 1;

/** With a seed and a game's number, this decides the whole game. A study has a row for each setup. */
export interface Setup extends Size {
  bot: string;
  /** Only a user's own bot has one. */
  botHash?: string;
  spawn: string;
  startTiles: number;
  goal: number | null;
  maxMoves: number;
}

export interface StoppingRules {
  /** Default: 2. */
  startTiles?: number;
  /** The tile that wins, or null to play to the end. Default: 2048. */
  goal?: number | null;
  /** A game is capped after this many moves. Default: 1,000,000. */
  maxMoves?: number;
}

export const DEFAULT_RULES = { startTiles: 2, goal: 2048, maxMoves: 1_000_000 } as const;
export const MAX_COUNT = 1e12;
const NO_GOAL_RANK = 127;

export function createSetup(
  size: Size,
  bot: string | Omit<OwnBot, 'play'>,
  spawn: string = USUAL_SPAWN,
  rules: StoppingRules = {},
): Setup {
  const { startTiles = DEFAULT_RULES.startTiles, goal = DEFAULT_RULES.goal, maxMoves = DEFAULT_RULES.maxMoves } = rules;
  if (typeof bot === 'string') parseBuiltInName(bot);
  else if (parseBotName(bot?.name).kind !== 'own')
    throw new InputError(`${bot.name} is a built-in bot; give your own another name`);
  return {
    ...checkSize(size),
    ...(typeof bot === 'string'
      ? { bot }
      : { bot: bot.name, ...(bot.hash === undefined ? {} : { botHash: bot.hash }) }),
    spawn: makeOdds(parseOdds(spawn)),
    startTiles: checkStartTiles(startTiles, size),
    goal: goal === null ? null : checkGoal(goal, spawn),
    maxMoves: checkWhole(maxMoves, 'the cap on moves', 1, MAX_COUNT),
  };
}

export function checkGoal(goal: number, spawn: string): number {
  if (!isTile(goal) || goal > Number.MAX_SAFE_INTEGER)
    throw new InputError(`the goal must be a power of two such as 2048, not ${goal}`);
  const largest = largestNewTile(spawn);
  if (goal <= largest)
    throw new InputError(`the goal must be larger than every new tile, but ${goal} is not larger than ${largest}`);
  return goal;
}

export function largestNewTile(spawn: string): number {
  return Math.max(...parseOdds(spawn).map(({ tile }) => tile));
}

/** A setup in the terms of the kernels. */
export function kernelSettings({ rows, columns, spawn, startTiles, goal, maxMoves }: Setup): SingleGameSettings {
  return {
    rows,
    columns,
    odds: parseOdds(spawn),
    startTiles,
    goalRank: goal === null ? NO_GOAL_RANK : rankOf(goal),
    maxMoves,
  };
}
