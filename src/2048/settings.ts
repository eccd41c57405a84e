// The settings of a game. The library, the command, the page, addresses and stored files all read the table here.
import { checkObject, checkWhole, InputError } from '../core/input-error.js';
import { parseCount, parseWhole, ungrouped } from '../core/text/numerals.js';
import { largestTile, makeOdds, type Odds, parseOdds, USUAL_SPAWN } from './odds.js';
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

/** Checked and complete. Nothing past the edge sees any other form. */
export interface Settings extends Required<Omit<GivenSettings, 'size' | keyof Size | 'spawn'>> {
  size: Size;
  spawn: Odds;
}

interface Values<Name extends SettingName> {
  usual: Required<GivenSettings>[Name];
  /** `earlier` holds the settings above it in the table. */
  check(given: Required<GivenSettings>[Name], earlier: Settings): Settings[Name];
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
const MAX_NEW_TILES = 100;
/** Read once, since that would take longer than the rest of a short game's start. */
const USUAL_ODDS = /* @__PURE__ */ parseOdds(USUAL_SPAWN);

type ValueTable<Names extends SettingName> = { [Name in Names]: Values<Name> };
type RuleName = Exclude<SettingName, 'goal' | 'maxMoves'>;

// The table is in three parts, so that the bundle of a game that only calls the rules can drop the other two.
const RULE_VALUES: ValueTable<RuleName> = {
  size: { usual: 4, check: (size) => parseSize(String(size)) },
  spawn: { usual: USUAL_SPAWN, check: (text) => (text === USUAL_SPAWN ? USUAL_ODDS : parseOdds(text)) },
  startTiles: {
    usual: 2,
    check: (count, { size }) =>
      checkWhole(count, `the number of starting tiles on a ${makeSize(size)} field`, 1, size.rows * size.columns),
  },
  newTiles: { usual: 1, check: (count) => checkWhole(count, 'the number of new tiles', 1, MAX_NEW_TILES) },
};

const ENDING_VALUES: ValueTable<Exclude<SettingName, RuleName>> = {
  goal: { usual: 2048, check: checkGoal },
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
    label: ['New tiles', 'Each tile with its odds'],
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
    label: ['Tiles a move', 'How many appear'],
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
/** Those that decide what follows a move, which is all that a bot needs to know besides the size. */
export const MOVE_SETTINGS = ['spawn', 'newTiles'] as const;
export type MoveSetting = (typeof MOVE_SETTINGS)[number];

/** Checks the named settings, and fills in their defaults. A call ignores those that it has no use for. */
export function checkSettings<Name extends SettingName = SettingName>(
  given: GivenSettings,
  names: readonly Name[] = ALL_SETTINGS as Name[],
): Pick<Settings, Name> {
  return checkBy(SETTINGS, given, names);
}

/** The same, for settings that do not say when a game ends. */
export function checkRuleSettings<Name extends RuleName>(
  given: GivenSettings,
  names: readonly Name[],
): Pick<Settings, Name> {
  return checkBy(RULE_VALUES, given, names);
}

function checkBy<Name extends SettingName>(
  table: ValueTable<NoInfer<Name>>,
  given: GivenSettings,
  names: readonly Name[],
): Pick<Settings, Name> {
  checkObject(given);
  const checked = {} as Settings;
  for (const name of Object.keys(table) as Name[]) {
    if (!names.includes(name)) continue;
    const { usual, check } = table[name];
    const isNone = name === 'goal' && given.goal === null;
    checked[name] = check((isNone ? null : (given[name] ?? usual)) as typeof usual, checked);
    if (name !== 'size') continue;
    checked.size = checkSize({ rows: given.rows ?? checked.size.rows, columns: given.columns ?? checked.size.columns });
  }
  return checked;
}

/** Reads a setting from a flag, a form or an address. `what` names a count in the error. */
export function parseSetting<Name extends SettingName>(name: Name, text: string, what?: string): GivenSettings[Name] {
  const { parse, range = [0, MAX_COUNT], noun } = SETTINGS[name];
  return parse ? parse(text) : (parseCount(text, what ?? `the ${noun}`, ...range) as GivenSettings[Name]);
}

/** Whether all other settings have their defaults. Each tuned path names those that it follows. */
export function usesOnly(settings: Settings, names: readonly SettingName[]): boolean {
  return ALL_SETTINGS.every((name) => names.includes(name) || settings[name] === SETTINGS[name].usual);
}

/** These first, then the rest but for `except`. Released addresses and commands each have an order of their own. */
export function settingsFrom(first: SettingName[], ...except: SettingName[]): SettingName[] {
  return [...new Set([...first, ...ALL_SETTINGS])].filter((name) => !except.includes(name));
}

function joinedTable(): { [Name in SettingName]: Values<Name> & Words<Name> } {
  const values = { ...RULE_VALUES, ...ENDING_VALUES };
  return Object.fromEntries(ALL_SETTINGS.map((name) => [name, { ...values[name], ...WORDS[name] }])) as never;
}

function parseGoal(text: string): number | null {
  if (text.toLowerCase() === 'none') return null;
  const goal = parseWhole(ungrouped(text));
  if (Number.isNaN(goal)) throw new InputError('the goal must be a power of two such as 2048, or none');
  return goal;
}

function checkGoal(goal: number | null, { spawn }: Settings): number | null {
  if (goal === null) return null;
  if (!isTile(goal) || goal > Number.MAX_SAFE_INTEGER)
    throw new InputError(`the goal must be a power of two such as 2048, not ${goal}`);
  const largest = largestTile(spawn);
  if (goal > largest) return goal;
  throw new InputError(`the goal must be larger than every new tile, but ${goal} is not larger than ${largest}`);
}
