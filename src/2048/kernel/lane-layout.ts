// The memory of the lane kernel, which plays 16 games at once. A vector holds one byte of each game:
//
//                 game 0   game 1   ...  game 15
//     cell 0     | rank   | rank   | ... | rank   |     CELLS
//     cell 1     | rank   | rank   | ... | rank   |     CELLS + 16
//
// What needs 32 bits a game takes four vectors in a row. All addresses are in bytes.
import type { BuiltInBot } from '../bots/names.js';
import type { Odds } from '../odds.js';
import type { Size } from '../size.js';
import type { Rank } from '../tiles.js';

/** What a kernel is unrolled for. */
export interface LaneSettings extends Size {
  odds: Odds;
  bot: Exclude<BuiltInBot, 'expectimax'>;
  /** A random word below this makes the bot play at random. */
  mistakeThreshold: number;
  goalRank: Rank;
}

export const LANES = 16;
export const RANKS = 64;

/** 0xff for each lane that holds a game. */
export const ACTIVE = 0;
export const TOP_RANK = 16;
/** The legal moves as bits, L lowest. */
export const LEGAL = 32;
/** Greedy's best moves, as bits, where the caller had to work them out. Otherwise 0. */
export const SETTLED = 48;
/** An i32 with a bit for each lane that made the kernel return. */
export const STOPPED = 64;
/** The four words of each game's random state: 32 bits a game. */
export const RANDOM = 128;
/** For each spawn tile but the first, how often it or a larger one has appeared: 32 bits a game. */
export const SPAWNED = 512;
export const CELLS = 4096;
/** An f64 for each lane and rank: the clock when that rank became the top one. */
export const REACHED = 8192;
export const CONSTANTS = 16384;
