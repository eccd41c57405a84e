// The rules that a design chooses among.
import { type MergeRule, parseMerge } from '../../2048/rules/merge.js';
import { largestTile, meanTile } from '../../2048/rules/odds.js';
import { checkSettings, type GivenSettings, parseSetting, usualOf } from '../../2048/rules/settings.js';
import { makeSize, parseSize, type Size } from '../../2048/rules/size.js';
import { isTile, tileAbove } from '../../2048/rules/tiles.js';
import { checkWallsFit, parseWalls } from '../../2048/rules/walls.js';
import { InputError } from '../../core/input-error.js';
import { streamRandom } from '../../core/random.js';
import { parseCount, parseWhole, ungrouped } from '../../core/text/numerals.js';
import { endsOf } from '../../core/text/ranges.js';
import { grouped, quoted } from '../../core/wording.js';
import { parseCounts, parseNewTiles, parseSizes, SIZE_COMMA } from '../games/ranges.js';
import { drawLayouts } from './wall-layouts.js';

type List = number | string | readonly (number | string)[];
/** The rules that a design holds fixed. */
export const FIXED_SETTINGS = ['merge', 'undos', 'walls'] as const;
type Fixed = Pick<GivenSettings, (typeof FIXED_SETTINGS)[number]>;

export interface LeverSettings extends Fixed {
  /** A range holds every field whose sides lie in it, oblong ones too. Default: `'4-8'`. */
  sizes?: List;
  /** Default: `'256-16384'`, or `'144-6765'` for Fibonacci tiles. */
  goals?: List;
  /** Default: `'1-4'`. */
  newTiles?: List;
  /** The odds to choose among. Default: only the usual ones. */
  spawn?: string | readonly string[];
  /** How many walls a field may have, in layouts that the design draws. Default: 0. */
  wallCount?: List;
  /** Whether a game may have a move limit, which the design finds. Default: false. */
  moveLimits?: boolean;
}

/** What the search chooses among, as lists. The later members are there only if they were asked for. */
export interface Choices extends Fixed {
  sizes: string[];
  goals: number[];
  newTiles: number[];
  spawns: string[];
  wallCounts?: number[];
  moveLimits?: true;
}

/** Everything that decides a game but its goal, since one game shows how soon it reached every tile. */
export interface RuleSet extends Size, Fixed, Pick<GivenSettings, 'moveLimit'> {
  newTiles: number;
  spawn: string;
  goals: number[];
  /** What the new tiles of a move add up to, on average. */
  growth: number;
}

/** The lists as the user typed them, which keeps the printed command short. */
export type Typed = Record<'sizes' | 'goals' | 'newTiles' | 'wallCount', string>;

export const USUAL_LISTS: Typed = { sizes: '4-8', goals: '256-16384', newTiles: '1-4', wallCount: '0' };
/** Their wins take about as many moves as those of the usual goals. */
export const FIBONACCI_GOALS = '144-6765';
/** A study's settings that a design lacks, each with the lever that stands for it. */
const NOT_LEVERS = {
  size: 'sizes',
  rows: 'sizes',
  columns: 'sizes',
  goal: 'goals',
  goalScore: 'goals',
  moveLimit: 'moveLimits',
  spawns: 'spawn',
  startTiles: '',
  maxMoves: '',
};
const MAX_RULE_SETS = 2000;
const MAX_WALLS = 100;
/** For each field and each number of walls. */
const LAYOUTS = 2;

export function usualLists({ merge }: Fixed): Typed {
  return merge === 'fibonacci' ? { ...USUAL_LISTS, goals: FIBONACCI_GOALS } : USUAL_LISTS;
}

export function mergeOf({ merge }: Fixed): MergeRule {
  return parseMerge(merge ?? 'doubling');
}

export function choicesOf(settings: LeverSettings): { choices: Choices; typed: Typed } {
  for (const [name, instead] of Object.entries(NOT_LEVERS)) {
    if ((Reflect.get(settings, name) ?? null) !== null)
      throw new InputError(`a design takes no "${name}"${instead && `; give "${instead}"`}`);
  }
  const fixed: Fixed = Object.fromEntries(
    FIXED_SETTINGS.map((name) => [
      name,
      parseSetting(name, String(settings[name] || usualOf(name, {}) || 'none')),
    ]).filter(([name, value]) => value !== usualOf(name as keyof Fixed, {})),
  );
  const usual = Object.entries(usualLists(fixed));
  const typed = Object.fromEntries(
    usual.map(([name, list]) => [name, String(settings[name as keyof Typed] ?? list)]),
  ) as Typed;
  const spawns = [settings.spawn ?? usualOf('spawn', fixed)].flat();
  if (spawns.length === 0) throw new InputError('spawn must name at least one set of odds');
  const wallCounts = parseWallCounts(typed.wallCount);
  const drawsWalls = wallCounts.some((count) => count > 0);
  if (drawsWalls && fixed.walls) throw new InputError('give the walls, or a count of walls to draw, not both');
  if (typeof (settings.moveLimits ?? false) !== 'boolean') throw new InputError('moveLimits must be true or false');
  const choices: Choices = {
    sizes: distinct(withRoomFor(fixed.walls, parseDesignSizes(typed.sizes)).map(makeSize)),
    goals: distinct(parseGoals(typed.goals, mergeOf(fixed))).sort((a, b) => a - b),
    newTiles: parseNewTiles(typed.newTiles),
    spawns: distinct(spawns.map((spawn) => parseSetting('spawn', spawn) as string)),
    ...fixed,
    ...(drawsWalls && { wallCounts }),
    ...(settings.moveLimits && { moveLimits: true }),
  };
  return { choices, typed };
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
export function parseGoals(text: string, merge: MergeRule): number[] {
  // A comma is a thousands separator if the digits around it form a tile. Two goals in a row never do.
  const joined = text.replace(/\b\d{1,3}(,\d{3})+\b/g, (digits) =>
    isTile(Number(ungrouped(digits)), merge) ? ungrouped(digits) : digits,
  );
  return joined.split(',').flatMap((part) => {
    const ends = endsOf(part).map(parseWhole);
    const [low, high = low] = ends;
    if (ends.length > 2 || !ends.every((end) => isTile(end, merge) && Number.isSafeInteger(end)) || low > high) {
      const examples = `${merge.usualGoal} or ${usualLists({ merge: merge.name }).goals}`;
      throw new InputError(`each goal must be ${merge.noun}, written like ${examples}, not ${quoted(part)}`);
    }
    const goals = [];
    for (let goal = low; goal <= high; goal = tileAbove(goal, 1, merge)) goals.push(goal);
    return goals;
  });
}

export function parseWallCounts(text: string): number[] {
  return parseCounts(text, 'walls', (count) => parseCount(count, 'the number of walls', 0, MAX_WALLS));
}

export function ruleSetsOf(choices: Choices, seed: number): RuleSet[] {
  const { sizes, goals, newTiles, spawns, wallCounts = [0], moveLimits, ...fixed } = choices;
  const layoutsEach = wallCounts.reduce((total, count) => total + (count > 0 ? LAYOUTS : 1), 0);
  const count = sizes.length * layoutsEach * newTiles.length * spawns.length;
  if (count > MAX_RULE_SETS) {
    const choice = `${grouped(MAX_RULE_SETS)} combinations of field, new tiles and odds`;
    throw new InputError(`a design chooses among at most ${choice}, not ${grouped(count)}`);
  }
  const random = streamRandom(seed, 1);
  const fields = sizes.map(parseSize).flatMap((size) =>
    wallCounts.flatMap((walls) => {
      const layouts = walls > 0 ? drawLayouts(size, walls, LAYOUTS, random) : [null];
      return layouts.map((layout) => ({ ...size, ...fixed, ...(choices.wallCounts && { walls: layout }) }));
    }),
  );
  if (fields.length === 0) throw new InputError('none of these fields has room for so many walls');
  const ruleSets = fields.flatMap((field) =>
    newTiles.flatMap((tiles) =>
      spawns.map((spawn): RuleSet => {
        const settings = { ...field, newTiles: tiles, spawn, ...(moveLimits && { moveLimit: null }) };
        const { merge, walls, spawn: odds } = checkSettings({ ...settings, goal: null });
        const largest = largestTile(odds);
        // To make a tile, the field must at some time hold a chain of smaller ones, down to a new tile.
        const ranksPerCell = merge.merges(largest, tileAbove(largest, 1, merge)) ? 2 : 1;
        const top = tileAbove(largest, ranksPerCell * (field.rows * field.columns - walls.length - 1), merge);
        const possible = goals.filter((goal) => goal > largest && goal <= top);
        return { ...settings, goals: possible, growth: tiles * meanTile(odds) };
      }),
    ),
  );
  if (ruleSets.some((rules) => rules.goals.length > 0)) return ruleSets;
  throw new InputError('a goal must be larger than every new tile and possible on the field, and none of these is');
}

/** Leaves out the sizes that the walls do not fit on, unless that leaves none. */
function withRoomFor(text: Fixed['walls'], sizes: Size[]): Size[] {
  const fitting = sizes.filter((size) => holdsWalls(size, text));
  return fitting.length > 0 ? fitting : [checkWallsFit(parseWalls(text ?? ''), sizes[sizes.length - 1])];
}

export function holdsWalls({ rows, columns }: Size, walls: Fixed['walls']): boolean {
  return parseWalls(walls ?? '').every(({ row, column }) => row < rows && column < columns);
}

function distinct<T>(values: T[]): T[] {
  return [...new Set(values)];
}
