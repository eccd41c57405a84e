import type { OwnBot } from '../../2048/bots/own.js';
import { isProgramName, PROGRAM_PREFIX } from '../../2048/bots/program.js';
import { BOTS, type CheckedBot, checkBot } from '../../2048/bots/table.js';
import { InputError } from '../../core/input-error.js';
import { checkSeed, drawSeed, WORDS } from '../../core/random.js';
import {
  type Choices,
  choicesOf,
  type LeverSettings,
  type RuleSet,
  ruleSetsOf,
  type Typed,
  USUAL_LISTS,
} from './rule-sets.js';
import { parseWant, type Ranges, type Want } from './wishes.js';

export interface DesignSettings<Bot = string | OwnBot> extends LeverSettings {
  /** A wish for each kind of player, such as `'human:casual win=35%-45% minutes=5-10'`. All must hold at once. */
  want: string | Want<Bot> | readonly (string | Want<Bot>)[];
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
}

export interface DesignPlan {
  wishes: Wish[];
  choices: Choices;
  typed: Typed;
  ruleSets: RuleSet[];
  pace: number;
  seed: number;
  maxSeconds: number;
}

export const DEFAULT_DESIGN = { ...USUAL_LISTS, pace: 100, maxSeconds: 120 };
/** A report has a colour for each. */
export const MAX_WISHES = 8;

export function planDesign(settings: DesignSettings): DesignPlan {
  const pace = checkPositive(settings?.pace ?? DEFAULT_DESIGN.pace, 'the pace', 1e6);
  const wishes = wantsIn(settings).map((want) => wishOf(want, pace));
  const { choices, typed } = choicesOf(settings);
  const maxSeconds = checkPositive(settings.maxSeconds ?? DEFAULT_DESIGN.maxSeconds, 'maxSeconds', Infinity);
  const seed = checkSeed(settings.seed ?? drawSeed());
  return { wishes, choices, typed, ruleSets: ruleSetsOf(choices, seed), pace, seed, maxSeconds };
}

export function wantsIn<Bot>(settings: DesignSettings<Bot>): (Ranges & { bot: Bot | string })[] {
  const wants = [settings?.want ?? []].flat() as (string | Want<Bot>)[];
  if (wants.length >= 1 && wants.length <= MAX_WISHES) return wants.map(parseWant);
  throw new InputError(`a design needs 1 to ${MAX_WISHES} wishes under "want", not ${wants.length}`);
}

export function wishOf({ bot: given, ...ranges }: Ranges & { bot: string | OwnBot }, usualPace: number): Wish {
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
  return { wanted, given, bot };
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

export function checkPositive(value: unknown, what: string, max: number): number {
  if (typeof value === 'number' && value > 0 && value <= max) return value;
  throw new InputError(`${what} must be a number above 0${max < Infinity ? ` and up to ${max}` : ''}, not ${value}`);
}
