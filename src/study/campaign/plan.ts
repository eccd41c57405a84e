import type { OwnBot } from '../../2048/bots/own.js';
import { checkSettings, type GivenSettings, settingsOf, usualOf } from '../../2048/rules/settings.js';
import { makeSize, type Size } from '../../2048/rules/size.js';
import { checkObject, checkWhole, InputError } from '../../core/input-error.js';
import { groupedBy } from '../../core/lists.js';
import { checkSeed, drawSeed } from '../../core/random.js';
import { type Range, rangeText } from '../../core/text/ranges.js';
import { grouped } from '../../core/wording.js';
import { checkPositive, DEFAULT_DESIGN, type Wish, wishOf } from '../design/plan.js';
import { parseDesignSizes } from '../design/rule-sets.js';
import { parseMinutesRange, parseWinRange } from '../games/ranges.js';
import type { Campaign } from './campaign.js';
import { costOf } from './games.js';

export interface CampaignSettings<Bot = string | OwnBot> extends Pick<GivenSettings, 'merge' | 'undos'> {
  /** Default: 30. */
  levels?: number;
  /** The player whose win rate is to fall evenly. Default: `'human:casual'`. */
  bot?: Bot;
  /** The win rates of the last level and the first, as `'20%-95%'` or `[0.2, 0.95]`, which is the default. */
  winRate?: string | Range;
  /** The mean length of each level's wins. Default: `'1-6'`. */
  minutes?: string | Range;
  /** A range holds every field whose sides lie in it, oblong ones too. Default: `'4-6'`. */
  sizes?: number | string | readonly (number | string)[];
  /** Moves a minute, for a player without a pace of its own. Default: 100. */
  pace?: number;
  /** Default: drawn. */
  seed?: number;
}

export interface Plan extends Wish, Pick<Campaign, 'seed' | 'rules'> {
  wanted: Campaign['wanted'];
  /** The win rate that each level is to have. */
  targets: number[];
  /** A factor on every number of games, which is larger for a quick bot. */
  effort: number;
  /** The smallest first. */
  sizes: Size[];
  /** The settings that every level names, since they are not the defaults. */
  fixed: Pick<GivenSettings, 'merge' | 'undos'>;
}

export const DEFAULT_CAMPAIGN = {
  levels: 30,
  bot: 'human:casual',
  winRate: '20%-95%',
  minutes: '1-6',
  sizes: '4-6',
  pace: DEFAULT_DESIGN.pace,
};
export const MAX_LEVELS = 200;
const MAX_LEVEL_SIDE = 12;
/** Above that of a person who does not look ahead. */
const QUICK_BOT_COST = 30;
const MAX_LEVEL_MOVES = 5000;
/** A study's settings that a campaign chooses, or keeps as they are in the original game. */
const NOT_SETTINGS = 'size rows columns walls goal goalScore moveLimit spawn startTiles newTiles maxMoves'.split(' ');

export function planCampaign(settings: CampaignSettings = {}): Plan {
  const given = Object.entries(checkObject(settings)).filter(([, value]) => (value ?? null) !== null);
  const [refused] = given.find(([name]) => NOT_SETTINGS.includes(name)) ?? [];
  if (refused) throw new InputError(`a campaign takes no "${refused}"${refused === 'size' ? '; give "sizes"' : ''}`);
  const all = { ...DEFAULT_CAMPAIGN, ...(Object.fromEntries(given) as CampaignSettings) };
  const levels = checkWhole(all.levels, 'the number of levels', 1, MAX_LEVELS);
  const [win, minutes] = [parseWinRange(rangeText(all.winRate)), parseMinutesRange(rangeText(all.minutes))];
  const wish = wishOf({ bot: all.bot }, checkPositive(all.pace, 'the pace', 1e6));
  const { pace } = wish.wanted;
  if (minutes[0] === minutes[1]) throw new InputError('the minutes must span a range, as in 1-6, since levels vary');
  if (minutes[1] * pace > MAX_LEVEL_MOVES) {
    const longest = `${grouped(MAX_LEVEL_MOVES)} moves, which is ${grouped(Math.floor(MAX_LEVEL_MOVES / pace))} minutes`;
    throw new InputError(`a level may last up to ${longest}, not ${minutes[1]}`);
  }
  const { merge, spawn, startTiles, newTiles, undos } = settingsOf(checkSettings(all, ['merge', 'spawn', 'undos']));
  return {
    ...wish,
    wanted: { ...wish.wanted, win, minutes },
    seed: checkSeed(all.seed ?? drawSeed()),
    targets: Array.from({ length: levels }, (_, at) => targetAt(levels > 1 ? at / (levels - 1) : 0.5, win)),
    effort: costOf(wish.bot) <= QUICK_BOT_COST ? 2 : 1,
    sizes: parseLevelSizes(String(all.sizes)),
    rules: { merge, spawn, startTiles, newTiles, undos },
    fixed: { ...(merge !== usualOf('merge', {}) && { merge }), ...(undos !== 0 && { undos }) },
  };
}

/** Of a size and the same one turned, only the first is kept. */
export function parseLevelSizes(text: string): Size[] {
  const sizes = parseDesignSizes(text);
  const large = sizes.find(({ rows, columns }) => Math.max(rows, columns) > MAX_LEVEL_SIDE);
  if (large) throw new InputError(`the sides of a level's field go up to ${MAX_LEVEL_SIDE}, not ${makeSize(large)}`);
  return groupedBy(sizes, ({ rows, columns }) => String([rows, columns].sort()))
    .map(([size]) => size)
    .sort((one, other) => one.rows * one.columns - other.rows * other.columns);
}

/** The minutes that so many moves take those who win a level of this win rate. */
export function minutesOf(moves: number, winRate: number, { bot, wanted }: Plan): number {
  return moves / (bot.person?.paceOfWins?.(Math.min(0.999, Math.max(0.001, winRate)), wanted.pace) ?? wanted.pace);
}

function targetAt(progress: number, [low, high]: Range): number {
  return Number((high - progress * (high - low)).toFixed(4));
}
