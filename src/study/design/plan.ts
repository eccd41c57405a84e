import type { OwnBot } from '../../2048/bots/own.js';
import { isProgramName, PROGRAM_PREFIX } from '../../2048/bots/program.js';
import { BOTS, type CheckedBot, checkBot } from '../../2048/bots/table.js';
import type { MergeRule } from '../../2048/rules/merge.js';
import { largestTile, meanTile } from '../../2048/rules/odds.js';
import { CLASSIC } from '../../2048/rules/rules.js';
import { checkSettings, parseSetting, SETTINGS } from '../../2048/rules/settings.js';
import { makeSize, type Size } from '../../2048/rules/size.js';
import { isTile, tileAbove } from '../../2048/rules/tiles.js';
import { InputError } from '../../core/input-error.js';
import { checkSeed, drawSeed, WORDS } from '../../core/random.js';
import { parseWhole, ungrouped } from '../../core/text/numerals.js';
import { endsOf, type Range } from '../../core/text/ranges.js';
import { grouped, quoted } from '../../core/wording.js';
import { parseNewTiles, parseSizes, SIZE_COMMA } from '../games/ranges.js';
import { wantedMoves } from './verdict.js';
import { parseWant, type Ranges, type Want } from './wishes.js';

type List = number | string | readonly (number | string)[];

export interface DesignSettings<Bot = string | OwnBot> {
  /** A wish for each kind of player, such as `'human:casual win=35%-45% minutes=5-10'`. All must hold at once. */
  want: string | Want<Bot> | readonly (string | Want<Bot>)[];
  /** A range holds every field whose sides lie in it, oblong ones too. Default: `'4-8'`. */
  sizes?: List;
  /** Default: `'256-16384'`. */
  goals?: List;
  /** Default: `'1-4'`. */
  newTiles?: List;
  /** The odds to choose among. Default: only `'2:0.9,4:0.1'`. */
  spawn?: string | readonly string[];
  /** Moves a minute, for a player without a pace of its own. Default: 100. */
  pace?: number;
  /** Default: drawn. */
  seed?: number;
  /** When to settle for the best so far. Default: 120. */
  maxSeconds?: number;
}

/** A wish as a design reports it. */
export interface Wanted extends Ranges {
  bot: string;
  /** The player in plain words. */
  label: string;
  /** Moves a minute. */
  pace: number;
  /** Its mean score on the classic 4x4 game; null for a bot that does not play like people. */
  classicScore: number | null;
  /** Only for a fitted player: how many games its skill was fitted to, or null if its file does not say. */
  finishedGames?: number | null;
  /** Only for a fitted player whose playtests did not show its skill. */
  skillKnown?: false;
}

export interface Wish {
  wanted: Wanted;
  given: string | OwnBot;
  bot: CheckedBot;
  /** The wanted length in moves, however it was given. */
  moves?: Range;
}

/** Everything that decides a game but its goal, since one game shows how soon it reached every tile. */
export interface RuleSet extends Size {
  newTiles: number;
  spawn: string;
  merge: MergeRule;
  goals: number[];
  /** What the new tiles of a move add up to, on average. */
  growth: number;
}

/** What the search chooses among, as lists. */
export interface Choices {
  sizes: string[];
  goals: number[];
  newTiles: number[];
  spawns: string[];
}

export interface DesignPlan {
  wishes: Wish[];
  choices: Choices;
  /** The same choices as the user typed them, which keeps the printed command short. */
  typed: Record<'sizes' | 'goals' | 'newTiles', string>;
  ruleSets: RuleSet[];
  pace: number;
  seed: number;
  maxSeconds: number;
}

export const DEFAULT_DESIGN = { sizes: '4-8', goals: '256-16384', newTiles: '1-4', pace: 100, maxSeconds: 120 };
/** A report has a colour for each. */
export const MAX_WISHES = 8;
const MAX_RULE_SETS = 2000;

export function planDesign(settings: DesignSettings): DesignPlan {
  const pace = checkPositive(settings?.pace ?? DEFAULT_DESIGN.pace, 'the pace', 1e6);
  const wishes = wantsIn(settings).map((want) => wishOf(want, pace));
  const { sizes = DEFAULT_DESIGN.sizes, goals = DEFAULT_DESIGN.goals, newTiles = DEFAULT_DESIGN.newTiles } = settings;
  const spawns = [settings.spawn ?? SETTINGS.spawn.usual].flat();
  if (spawns.length === 0) throw new InputError('spawn must name at least one set of odds');
  const typed = { sizes: String(sizes), goals: String(goals), newTiles: String(newTiles) };
  const choices = {
    sizes: distinct(parseDesignSizes(typed.sizes).map(makeSize)),
    goals: distinct(parseGoals(typed.goals)).sort((a, b) => a - b),
    newTiles: parseNewTiles(typed.newTiles),
    spawns: distinct(spawns.map((spawn) => parseSetting('spawn', spawn) as string)),
  };
  const maxSeconds = checkPositive(settings.maxSeconds ?? DEFAULT_DESIGN.maxSeconds, 'maxSeconds', Infinity);
  const ruleSets = ruleSetsOf(choices);
  return { wishes, choices, typed, ruleSets, pace, seed: checkSeed(settings.seed ?? drawSeed()), maxSeconds };
}

export function wantsIn<Bot>(settings: DesignSettings<Bot>): (Ranges & { bot: Bot | string })[] {
  const wants = [settings?.want ?? []].flat() as (string | Want<Bot>)[];
  if (wants.length >= 1 && wants.length <= MAX_WISHES) return wants.map(parseWant);
  throw new InputError(`a design needs 1 to ${MAX_WISHES} wishes under "want", not ${wants.length}`);
}

export function parseDesignSizes(text: string): Size[] {
  return text.split(SIZE_COMMA).flatMap((part) => {
    const squares = parseSizes(part);
    if (squares.length === 1) return squares;
    if (squares.length ** 2 > 2 * MAX_RULE_SETS)
      throw new InputError(`the range ${quoted(part)} holds too many fields`);
    return squares.flatMap(({ rows }, at) => squares.slice(at).map(({ columns }) => ({ rows, columns })));
  });
}

/** Reads `256-2048,8192`. */
export function parseGoals(text: string, merge = CLASSIC.merge): number[] {
  // A comma is a thousands separator if the digits around it form a tile. Two goals in a row never do.
  const joined = text.replace(/\b\d{1,3}(,\d{3})+\b/g, (digits) =>
    isTile(Number(ungrouped(digits)), merge) ? ungrouped(digits) : digits,
  );
  return joined.split(',').flatMap((part) => {
    const ends = endsOf(part).map(parseWhole);
    const [low, high = low] = ends;
    if (ends.length > 2 || !ends.every((end) => isTile(end, merge) && Number.isSafeInteger(end)) || low > high)
      throw new InputError(`goals are powers of two, written like 2048 or 256-4096, not ${quoted(part)}`);
    const goals = [];
    for (let goal = low; goal <= high; goal = tileAbove(goal, 1, merge)) goals.push(goal);
    return goals;
  });
}

function ruleSetsOf({ sizes, goals, newTiles, spawns }: Choices): RuleSet[] {
  const count = sizes.length * newTiles.length * spawns.length;
  if (count > MAX_RULE_SETS) {
    const choice = `${grouped(MAX_RULE_SETS)} combinations of size, new tiles and odds`;
    throw new InputError(`a design chooses among at most ${choice}, not ${grouped(count)}`);
  }
  const ruleSets = sizes.flatMap((size) =>
    newTiles.flatMap((tiles) =>
      spawns.map((spawn): RuleSet => {
        const checked = checkSettings({ size, spawn, newTiles: tiles, goal: null });
        const { rows, columns } = checked.size;
        const { merge } = checked;
        const largest = largestTile(checked.spawn);
        // To make a tile, the field must at some time hold each smaller one down to a new tile.
        const top = tileAbove(largest, rows * columns - 1, merge);
        const possible = goals.filter((goal) => goal > largest && goal <= top);
        const growth = tiles * meanTile(checked.spawn);
        return { rows, columns, newTiles: tiles, spawn, merge, goals: possible, growth };
      }),
    ),
  );
  if (ruleSets.some((rules) => rules.goals.length > 0)) return ruleSets;
  throw new InputError('a goal must be larger than every new tile and possible on the field, and none of these is');
}

function wishOf({ bot: given, ...ranges }: Ranges & { bot: string | OwnBot }, usualPace: number): Wish {
  const bot = checkBot(given);
  const name = typeof given === 'string' ? given : given.name;
  const pace = bot.person?.movesPerMinute ?? usualPace;
  const wanted = {
    bot: name,
    label: labelOf(name, bot),
    ...ranges,
    pace,
    classicScore: bot.person?.classicScore ?? null,
    ...(bot.person?.finishedGames !== undefined && { finishedGames: bot.person.finishedGames }),
    ...(bot.person?.skillKnown === false && { skillKnown: false as const }),
  };
  return { wanted, given, bot, moves: wantedMoves(wanted) };
}

/** Describes a player in words that need no knowledge of bots. */
function labelOf(name: string, { person, mistakeThreshold }: CheckedBot): string {
  if (isProgramName(name)) return `${name.slice(PROGRAM_PREFIX.length)} bot`;
  const base = mistakeThreshold > 0 ? name.slice(0, name.lastIndexOf('~')) : name;
  const [, depth] = /^expectimax:(\d+)$/.exec(base) ?? [];
  const inMenu = BOTS.map(({ menu }) => menu[base]).find((title) => typeof title === 'string');
  const bot = depth
    ? `bot that looks ${depth} ahead`
    : `${inMenu?.toLowerCase() ?? base.replace(/^.*[/\\]|\.\w+$/g, '')} bot`;
  const percent = Number(((100 * mistakeThreshold) / WORDS).toPrecision(3));
  return (person?.label ?? bot) + (percent > 0 ? ` with ${percent}% random moves` : '');
}

function checkPositive(value: unknown, what: string, max: number): number {
  if (typeof value === 'number' && value > 0 && value <= max) return value;
  throw new InputError(`${what} must be a number above 0${max < Infinity ? ` and up to ${max}` : ''}, not ${value}`);
}

function distinct<T>(values: T[]): T[] {
  return [...new Set(values)];
}
