// The types of the entries in table.ts, and the ways to choose among rated moves.
import type { Random } from '../../core/random.js';
import type { Field } from '../engine/field.js';
import { anyOf, bestOf, directionsIn } from '../engine/move-sets.js';
import type { SimpleBot } from '../engine/simple-bot.js';
import { KEYS, type Key, type Position, type Slide, slide } from '../rules/move.js';
import type { Rules } from '../rules/rules.js';
import type { MoveSetting } from '../rules/settings.js';
import type { Habits, PlaytestedRules } from './people/audience.js';

export interface BotKind {
  /** Its name as the help writes it. After a colon comes its parameter. */
  usage: string;
  /** The page's label for each bot name, the weakest first. */
  menu: Record<string, string>;
  /** How each bot in the menu plays, in a sentence for someone who knows only the game. */
  descriptions?: Record<string, string>;
  strategy(parameter: string): Strategy;
}

/** A number for each move of KEYS, higher being better, and -Infinity for one that is not legal. */
export type Ratings = number[];
/** Chooses a direction on a field that has a legal move, after `moves` have been played. */
export type Player = (random: Random, moves: number) => number;

export interface Strategy {
  /** Roughly the time of a move, where `random` takes 1. Schedulers size their shards by it. */
  cost: number;
  /** With `choice`, this specifies how the bot plays. Hints show the ratings, and `onShare` reports progress. */
  createRater(rules: Rules): (position: Position, random: Random, onShare?: (share: number) => void) => Ratings;
  choice: Choice;
  /** A faster path that makes the same moves directly on a field. */
  createPlayer?(field: Field): Player;
  /** Set if the bot is simple enough for the kernels that play whole games. */
  simple?: SimpleBot;
  /** Set if the bot is one of these people in each game, so that their kernel can play whole games. */
  people?(rules: Rules): People;
  /** Set if the bot is faster when it chooses moves for many games at once. */
  batch?: BatchBot;
  /** Set if the bot simulates a person. */
  person?: Person;
  /** Set only for a network: the rules that it learned under. Its ratings are expected points. */
  learnedRules?: LearnedRules;
  /** Refuses rules that it cannot play under. */
  checkRules?(rules: Rules): void;
  /** The strategy under another name, for a bot whose name holds a parameter such as the depth. */
  named?(name: string): Strategy;
}

export interface People {
  members: readonly (Habits & { share: number })[];
  /** Whether a game draws who plays it, as an audience does even if it has one member. */
  areDrawn: boolean;
}

/** Plain data, so that it can be posted to another thread. */
export type LearnedRules = Pick<Rules, 'size' | MoveSetting>;

export interface Person {
  /** In plain words, such as "casual player". */
  label: string;
  /** The mean final score on the classic 4x4 game. */
  classicScore: number;
  /** Null unless timed games have shown it. */
  movesPerMinute: number | null;
  /** The names of built-in bots of the same skill that play in other ways. */
  otherStyles: string[];
  /** Only for an audience: the names of bots that play as its weakest, middle and strongest third. */
  thirds?(rules: Rules): string[];
  /** Only for an audience whose people have paces of their own. `usualPace` is that of any who have none. */
  paceOfWins?(winRate: number, usualPace: number): number;
  /** Only for a fitted audience: the rules that its games were played under. */
  playtests?: PlaytestedRules[];
  /** Only for a fitted player: how many games its skill was fitted to, or null if its file does not say. */
  finishedGames?: number | null;
  /** Only for a fitted player whose playtests did not show its skill. */
  skillKnown?: false;
}

/** Returns the direction of a legal move for each turn. */
export type BatchChooser = (turns: readonly Turn[]) => number[];

export interface BatchBot {
  createChooser(rules: Rules): BatchChooser;
  /** The time limit for one call of a chooser. */
  seconds: number;
}

/** A move to be chosen, in the form that engines keep. */
export interface Turn {
  /** In row order. */
  ranks: Uint8Array;
  score: number;
  moves: number;
  /** As a set. */
  legal: number;
  /** The one word that the move draws. */
  random: number;
}

export interface Choice {
  /** Whether `pick` could return more than one move for these ratings. */
  isOpen(ratings: Ratings): boolean;
  pick(ratings: Ratings, random: Random): number;
}

/** Draws a word even where there is one best move, so that SIMD lanes stay in step. */
export const ANY_OF_THE_BEST: Choice = {
  isOpen: (ratings) => directionsIn(bestOf(ratings)).length > 1,
  pick: (ratings, random) => anyOf(bestOf(ratings), random),
};

export const FIRST_OF_THE_BEST: Choice = {
  isOpen: () => false,
  pick: (ratings) => directionsIn(bestOf(ratings))[0],
};

export function rateSlides(position: Position, rules: Rules, rate: (slid: Slide, key: Key) => number): Ratings {
  return KEYS.map((key) => {
    const slid = slide(position, key, rules);
    return slid.moved ? rate(slid, key) : -Infinity;
  });
}
