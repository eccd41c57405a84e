// The settings by which users choose the rules. The library, the command, the page, addresses and stored files all read the table here.
import { checkObject, checkWhole, InputError } from '../../core/input-error.js';
import { parseCount, parseWhole, ungrouped } from '../../core/text/numerals.js';
import { largestTile, makeOdds, parseOdds, USUAL_SPAWN } from './odds.js';
import { CLASSIC, type Rules } from './rules.js';
import { checkSize, makeSize, parseSize, type Size } from './size.js';
import { isTile } from './tiles.js';

/** What a caller may give. */
export interface GivenSettings {
  /** Both sides at once, as `5` or `'4x5'`. Default: 4. `rows` and `columns` override it. */
  size?: number | string;
  rows?: number;
  columns?: number;
  /** The odds of each new tile. Default: `'2:0.9,4:0.1'`. */
  spawn?: string;
  /** Default: 2. */
  startTiles?: number;
  /** How many tiles appear after each move, room allowing: 1 to 100. Default: 1. */
  newTiles?: number;
  /** The tile that wins, or null to play to the end. Default: 2048. */
  goal?: number | null;
  /** A game is capped after this many moves. Default: 1,000,000. */
  maxMoves?: number;
}

export type SettingName = Exclude<keyof GivenSettings, keyof Size>;

interface Values<Name extends SettingName> {
  usual: Required<GivenSettings>[Name];
  /** `earlier` holds the settings above it in the table. */
  check(given: Required<GivenSettings>[Name], earlier: Rules, all: GivenSettings): Rules[Name];
}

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
const USUAL_GOAL = 2048;
const MAX_NEW_TILES = 100;

type ValueTable<Names extends SettingName> = { [Name in Names]: Values<Name> };
type PlaySetting = Exclude<SettingName, 'goal' | 'maxMoves'>;

// The table is in three parts, so that the bundle of a game that only calls the rules can drop the other two.
export const PLAY_VALUES: ValueTable<PlaySetting> = {
  size: {
    usual: 4,
    check(text, _, { rows, columns }) {
      const size = parseSize(String(text));
      return checkSize({ rows: rows ?? size.rows, columns: columns ?? size.columns });
    },
  },
  // Reading the usual odds anew would take longer than the rest of a short game's start.
  spawn: {
    usual: USUAL_SPAWN,
    check: (text, { merge }) => (text === USUAL_SPAWN ? CLASSIC.spawn : parseOdds(text, merge)),
  },
  startTiles: {
    usual: 2,
    check: (count, { size }) =>
      checkWhole(count, `the number of starting tiles on a ${makeSize(size)} field`, 1, size.rows * size.columns),
  },
  newTiles: { usual: 1, check: (count) => checkWhole(count, 'the number of new tiles', 1, MAX_NEW_TILES) },
};

const ENDING_VALUES: ValueTable<Exclude<SettingName, PlaySetting>> = {
  goal: {
    usual: USUAL_GOAL,
    check: (goal, earlier, all) => (all.goal === null ? null : checkGoal(goal as number, earlier)),
  },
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
    parse: (text) => makeOdds(parseOdds(text, CLASSIC.merge)),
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
};

export const ALL_SETTINGS = /* @__PURE__ */ Object.keys(WORDS) as SettingName[];
export const SETTINGS = /* @__PURE__ */ joinedTable();
/** Those that a bot must know besides the size. They are listed by exclusion, so that a new one reaches every bot. */
export const MOVE_SETTINGS = /* @__PURE__ */ settingsExcept('size', 'startTiles', 'goal', 'maxMoves') as MoveSetting[];
export type MoveSetting = Exclude<PlaySetting, 'size' | 'startTiles'>;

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
  return { ...size, ...others, spawn: makeOdds(rules.spawn) };
}

/** The same by a part of the table. */
export function checkBy<Name extends SettingName>(
  table: ValueTable<NoInfer<Name>>,
  given: GivenSettings,
  names: readonly Name[],
): Rules {
  checkObject(given);
  const checked = { ...CLASSIC };
  for (const name of Object.keys(table) as Name[]) {
    if (!names.includes(name)) continue;
    const { usual, check } = table[name];
    checked[name] = check((given[name] ?? usual) as typeof usual, checked, given);
  }
  return checked;
}

/** Reads a setting from a flag, a form or an address. `what` names a count in the error. */
export function parseSetting<Name extends SettingName>(name: Name, text: string, what?: string): GivenSettings[Name] {
  const { parse, range = [0, MAX_COUNT], noun } = SETTINGS[name];
  return parse ? parse(text) : (parseCount(text, what ?? `the ${noun}`, ...range) as GivenSettings[Name]);
}

export function settingsExcept(...names: SettingName[]): SettingName[] {
  return ALL_SETTINGS.filter((name) => !names.includes(name));
}

function joinedTable(): { [Name in SettingName]: Values<Name> & Words<Name> } {
  const values = { ...PLAY_VALUES, ...ENDING_VALUES };
  return Object.fromEntries(ALL_SETTINGS.map((name) => [name, { ...values[name], ...WORDS[name] }])) as never;
}

function parseGoal(text: string): number | null {
  if (text.toLowerCase() === 'none') return null;
  const goal = parseWhole(ungrouped(text));
  if (Number.isNaN(goal)) throw new InputError(`the goal must be ${CLASSIC.merge.noun} such as ${USUAL_GOAL}, or none`);
  return goal;
}

function checkGoal(goal: number, { spawn, merge }: Rules): number {
  if (!isTile(goal, merge) || goal > Number.MAX_SAFE_INTEGER)
    throw new InputError(
      `the goal must be ${merge.noun} such as ${merge.tileOf(merge.rankOf(USUAL_GOAL))}, not ${goal}`,
    );
  const largest = largestTile(spawn);
  if (goal > largest) return goal;
  throw new InputError(`the goal must be larger than every new tile, but ${goal} is not larger than ${largest}`);
}
