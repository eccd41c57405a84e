// What an entry of the table of bots is made of.
import type { Random } from '../../core/random.js';
import type { PackedField } from '../field/packed-field.js';
import { KEYS, type Key, type Position, type Slide, slide } from '../rules.js';
import type { MoveSetting, Settings } from '../settings.js';
import { anyOf, bestOf, directionsIn } from './move-sets.js';

export interface BotKind {
  /** Its name as the help writes it. After a colon comes its parameter. */
  usage: string;
  /** What the page calls it, by name, the weakest first. */
  menu: Record<string, string>;
  /** How each of the menu plays, in a sentence for someone who knows only the game. */
  descriptions?: Record<string, string>;
  strategy(parameter: string): Strategy;
}

export type BotSettings = Pick<Settings, 'size' | MoveSetting>;
/** A number for each move of KEYS, higher being better, and -Infinity for one that is not legal. */
export type Ratings = number[];
/** Chooses a direction on a field that has a legal move, after `moves` have been played. */
export type Player = (random: Random, moves: number) => number;

export interface Strategy {
  /** Roughly the time of a move over that of `random`. A bot that costs more is taken to hold large tables. */
  cost: number;
  /** With `choice`, the plain statement of how it plays. Hints show the ratings, and the share done of long work. */
  createRater(
    settings: BotSettings,
  ): (position: Position, random: Random, onShare?: (share: number) => void) => Ratings;
  choice: Choice;
  /** The same play on the packed field, where that can be quicker. */
  createPlayer?(field: PackedField, settings: BotSettings): Player;
  /** The same inside the lanes' and the middle kernel, if they can play it. */
  lanes?: LaneBot;
  /** The same for many games at once, if it is quicker so. */
  batch?: BatchBot;
  /** Whom it stands for, if it plays like people. */
  person?: Person;
  /** Only a network has them: the rules that it learned under. Its ratings are expected points. */
  learnedRules?: BotSettings;
  /** Refuses rules that it cannot play under. */
  checkRules?(settings: BotSettings): void;
  /** How it plays under this name, if a name can say. */
  named?(name: string): Strategy;
}

export interface Person {
  /** In plain words, such as "casual player". */
  label: string;
  /** The mean final score on the classic 4x4 game. */
  classicScore: number;
  /** Null unless timed games have shown it. */
  movesPerMinute: number | null;
  /** The names of built-in bots of the same skill that play in other ways. */
  otherStyles: string[];
  /** Only of a fitted player: the games that its skill rests on, or null if its file does not say. */
  finishedGames?: number | null;
}

/** Plays any of the `favoured` in a set: that of the legal moves, or with `byPoints` that of those which score most. */
export interface LaneBot {
  byPoints: boolean;
  favoured(moves: number): number;
}

export interface BatchBot {
  /** A legal move for each. */
  chooseAll(turns: readonly Turn[]): Key[];
  /** How long that may take. */
  seconds: number;
}

/** A move to be chosen, just as a program reads it. */
export interface Turn extends Position {
  legal: readonly Key[];
  /** The one word that the move draws. */
  random: number;
}

export interface Choice {
  /** Whether more than one move could come of these ratings. */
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

export function rateSlides(position: Position, rate: (slid: Slide, key: Key) => number): Ratings {
  return KEYS.map((key) => {
    const slid = slide(position, key);
    return slid.moved ? rate(slid, key) : -Infinity;
  });
}
