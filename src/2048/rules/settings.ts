// The settings by which users choose the rules. The library, the command, the page, addresses and stored files all read the table here.
import { checkWhole, InputError, shown } from '../../core/input-error.js';
import { parseCount, parseWhole, ungrouped } from '../../core/text/numerals.js';
import { DOUBLING, type MergeRule, parseMerge } from './merge.js';
import { largestTile, makeOdds, parseOdds } from './odds.js';
import {
  checkBy,
  MAX_NEW_TILES,
  PLAY_VALUES,
  type PlaySetting,
  type Values,
  type ValueTable,
} from './play-settings.js';
import type { Rules } from './rules.js';
import { makeSize, parseSize, type Size } from './size.js';
import { isTile } from './tiles.js';
import { checkUndosFit, makeUndos, parseUndos } from './undos.js';
import { makeWalls, parseWalls } from './walls.js';

/** What a caller may give. */
export interface GivenSettings {
  /** Both sides at once, as `5` or `'4x5'`. Default: 4. `rows` and `columns` override it. */
  size?: number | string;
  rows?: number;
  columns?: number;
  /** The odds of each new tile. Default: `'2:0.9,4:0.1'`, or `'1:0.9,2:0.1'` for Fibonacci tiles. */
  spawn?: string;
  /** Default: 2. */
  startTiles?: number;
  /** How many tiles appear after each move, room allowing: 1 to 100. Default: 1. */
  newTiles?: number;
  /** The tile that wins, or null to play to the end. Default: 2048, 2584 for Fibonacci tiles, and none with `goalScore`. */
  goal?: number | null;
  /** A game is capped after this many moves. Default: 1,000,000. */
  maxMoves?: number;
  /** The blocked cells, as `'2:2,3:4'`: row and column, from 1. Default: none. */
  walls?: string | null;
  /** Which tiles there are, and which of them merge. Default: `'doubling'`. */
  merge?: MergeRule['name'];
  /** The game is lost if this move does not win it. Default: none. */
  moveLimit?: number | null;
  /** The score that wins, in place of a goal tile. Default: none. */
  goalScore?: number | null;
  /** How often the last move can be taken back, or `'3x2'` for the last two moves three times. Default: 0. */
  undos?: number | string;
}

export type SettingName = Exclude<keyof GivenSettings, keyof Size>;

interface Words<Name extends SettingName> {
  /** Its name on the command line and in an address. */
  flag: string;
  /** The flag's argument, and what the help says of it. */
  help: [argument: string, meaning: string];
  /** What the page writes above its input, and below. */
  label: [above: string, below?: string];
  /** Its name in a message. */
  noun: string;
  /** Reads it as it is typed. A count has its `range` instead. */
  parse?(text: string): GivenSettings[Name];
  range?: [min: number, max: number];
}

export const MAX_COUNT = 1e12;

// The table is in three parts, of which the first is in play-settings.ts. Settings are checked in the order of the
// first two parts, and shown in the order of the third.
const ENDING_VALUES: ValueTable<Exclude<SettingName, PlaySetting>> = {
  goalScore: {
    usual: null,
    check: (score) => (score === null ? null : checkWhole(score, 'the goal score', 1, Number.MAX_SAFE_INTEGER)),
  },
  goal: {
    usual: DOUBLING.usualGoal,
    usualUnder: ({ merge, goalScore }) => (goalScore === null ? merge.usualGoal : null),
    check: (goal, earlier, all) => (goal === null || all.goal === null ? null : checkGoal(goal, earlier)),
  },
  moveLimit: {
    usual: null,
    check: (moves) => (moves === null ? null : checkWhole(moves, 'the move limit', 1, MAX_COUNT)),
  },
  undos: { usual: 0, check: (given, { size }) => checkUndosFit(parseUndos(given), size) },
  maxMoves: { usual: 1_000_000, check: (moves) => checkWhole(moves, 'the cap on moves', 1, MAX_COUNT) },
};

const WORDS: { [Name in SettingName]: Words<Name> } = {
  size: {
    flag: 'size',
    help: ['SIZE', 'the field, such as 4 or 4x5'],
    label: ['Size', '5, or 4x6'],
    noun: 'size',
    parse: (text) => makeSize(parseSize(text)),
  },
  spawn: {
    flag: 'spawn',
    help: ['ODDS', 'the odds of each new tile'],
    label: ['Spawn odds', 'Each tile with its chance'],
    noun: 'spawn odds',
    parse: (text) => makeOdds(parseOdds(text)),
  },
  startTiles: {
    flag: 'start-tiles',
    help: ['N', 'tiles at the start'],
    label: ['Starting tiles'],
    noun: 'number of starting tiles',
    range: [1, 1e6],
  },
  newTiles: {
    flag: 'new-tiles',
    help: ['K', 'tiles that appear after each move'],
    label: ['New tiles', 'After each move'],
    noun: 'number of new tiles',
    range: [1, MAX_NEW_TILES],
  },
  goal: {
    flag: 'goal',
    help: ['TILE', 'the tile that wins, or none to play to the end'],
    label: ['Goal', 'A tile, or none'],
    noun: 'goal',
    parse: parseGoal,
  },
  maxMoves: {
    flag: 'max-moves',
    help: ['N', 'cap a game after this many moves'],
    label: ['Most moves', 'Caps a game'],
    noun: 'cap on moves',
    range: [1, MAX_COUNT],
  },
  walls: {
    flag: 'walls',
    help: ['CELLS', 'blocked cells as ROW:COLUMN from 1, such as 2:2,3:4'],
    label: ['Walls', 'Row:column, as 2:2,3:4'],
    noun: 'set of walls',
    parse: (text) => makeWalls(parseWalls(text)) || null,
  },
  merge: {
    flag: 'merge',
    help: ['RULE', 'which tiles merge: doubling, or fibonacci for 1, 2, 3, 5, 8, ...'],
    label: ['Merge', 'doubling, or fibonacci'],
    noun: 'merge rule',
    parse: (text) => parseMerge(text.toLowerCase()).name,
  },
  moveLimit: {
    flag: 'move-limit',
    help: ['N', 'the game is lost if move N does not win it'],
    label: ['Move limit', 'Lost if not won by then'],
    noun: 'move limit',
    range: [1, MAX_COUNT],
  },
  goalScore: {
    flag: 'goal-score',
    help: ['P', 'the score that wins, in place of a goal tile'],
    label: ['Points to win', 'In place of a goal tile'],
    noun: 'goal score',
    range: [1, Number.MAX_SAFE_INTEGER],
  },
  undos: {
    flag: 'undos',
    help: ['N[xD]', 'N times in a game, the last move (or the last D) can be taken back'],
    label: ['Undos', '3, or 3x2 for two moves each'],
    noun: 'number of undos',
    parse: (text) => makeUndos(parseUndos(ungrouped(text))),
  },
};

export const ALL_SETTINGS = /* @__PURE__ */ Object.keys(WORDS) as SettingName[];
export const SETTINGS = /* @__PURE__ */ joinedTable();
/** Those that say which tiles follow a move. */
export const MOVE_SETTINGS = ['spawn', 'newTiles'] as const;
export type MoveSetting = (typeof MOVE_SETTINGS)[number];
/** Those that the original game lacks. */
export const VARIANT_SETTINGS = ['walls', 'merge', 'moveLimit', 'goalScore', 'undos'] as const;
export type VariantSetting = (typeof VARIANT_SETTINGS)[number];
/** Those that matter once a board is given. They are listed by exclusion, so that a new one reaches every bot. */
export const BOT_SETTINGS = /* @__PURE__ */ settingsExcept('size', 'startTiles', 'maxMoves') as BotSetting[];
export type BotSetting = Exclude<SettingName, 'size' | 'startTiles' | 'maxMoves'>;

/** The rules that the named settings make, with their defaults. All other rules are the classic ones, with no goal. */
export function checkSettings(given: GivenSettings, names: readonly SettingName[] = ALL_SETTINGS): Rules {
  return checkBy(SETTINGS, given, names);
}

/** The settings that make these rules. */
export function settingsOf(rules: Rules): Required<Omit<GivenSettings, 'size'>> {
  const { size, ...others } = Object.fromEntries(ALL_SETTINGS.map((name) => [name, rules[name]])) as Pick<
    Rules,
    SettingName
  >;
  const { spawn, walls, merge, undos } = rules;
  const written = {
    spawn: makeOdds(spawn),
    walls: makeWalls(walls) || null,
    merge: merge.name,
    undos: makeUndos(undos),
  };
  return { ...size, ...others, ...written };
}

/** A setting's default beside these other settings. */
export function usualOf<Name extends SettingName>(
  name: Name,
  { merge, goalScore = null }: Pick<GivenSettings, 'merge' | 'goalScore'>,
): Required<GivenSettings>[Name] {
  const { usual, usualUnder } = SETTINGS[name];
  return usualUnder ? usualUnder({ merge: parseMerge(merge ?? DOUBLING.name), goalScore }) : usual;
}

/** Beside flags that take lists, `50,100` may mean two values, whereas `1,500` and `20,000` are plainly one. */
const LIST_LIKE: Partial<Record<SettingName, RegExp>> = {
  moveLimit: /^\d{2,}(,[1-9]\d*)+$/,
  goalScore: /^\d{2,}(,[1-9]\d*)+$/,
  undos: /^\d+(,[1-9]\d*)+$/,
};

/** Reads a setting from a flag, a form or an address. `what` names a count in the error. */
export function parseSetting<Name extends SettingName>(name: Name, text: string, what?: string): GivenSettings[Name] {
  const { parse, range = [0, MAX_COUNT], noun, usual } = SETTINGS[name];
  if (usual === null && /^(none)?$/i.test(text)) return null as GivenSettings[Name];
  if (LIST_LIKE[name]?.test(text))
    throw new InputError(`${what ?? `the ${noun}`} takes one number, not a list; if ${text} is one, drop its comma`);
  return parse ? parse(text) : (parseCount(text, what ?? `the ${noun}`, ...range) as GivenSettings[Name]);
}

export function settingsExcept(...names: SettingName[]): SettingName[] {
  return ALL_SETTINGS.filter((name) => !names.includes(name));
}

function joinedTable(): { [Name in SettingName]: Values<Name> & Words<Name> } {
  const entries = Object.entries({ ...PLAY_VALUES, ...ENDING_VALUES });
  return Object.fromEntries(
    entries.map(([name, values]) => [name, { ...values, ...WORDS[name as SettingName] }]),
  ) as never;
}

function parseGoal(text: string): number | null {
  if (text.toLowerCase() === 'none') return null;
  const goal = parseWhole(ungrouped(text));
  if (Number.isNaN(goal)) throw new InputError(`the goal must be a tile such as ${DOUBLING.usualGoal}, or none`);
  return goal;
}

function checkGoal(goal: number, { spawn, merge, goalScore }: Rules): number {
  if (goalScore !== null) throw new InputError('give a goal tile or a goal score, not both');
  if (!isTile(goal, merge) || goal > Number.MAX_SAFE_INTEGER)
    throw new InputError(`the goal must be ${merge.noun} such as ${merge.usualGoal}, not ${shown(goal)}`);
  const largest = largestTile(spawn);
  if (goal > largest) return goal;
  throw new InputError(`the goal must be larger than every new tile, but ${goal} is not larger than ${largest}`);
}
