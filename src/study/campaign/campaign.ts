import type { GivenSettings } from '../../2048/rules/settings.js';
import { checkOptions } from '../../core/input-error.js';
import { createRandom } from '../../core/random.js';
import type { Rate } from '../../core/rate.js';
import { type Range, rangeText } from '../../core/text/ranges.js';
import type { Band } from '../design/forecast.js';
import { type Wanted, wishOf } from '../design/plan.js';
import { command } from '../games/command-line.js';
import { ENGINE } from '../games/setup.js';
import { localRunner, type RunOptions } from '../games/shard.js';
import type { Mean } from '../games/statistics/moments.js';
import { chooseLevels } from './choose.js';
import { createPlay } from './games.js';
import { measureLevels } from './measure.js';
import { type CampaignSettings, DEFAULT_CAMPAIGN, type Plan, planCampaign } from './plan.js';
import { referenceBot } from './players.js';

/** The outcome of `campaign`, as `--out FILE.json` writes it. */
export interface Campaign {
  format: 1;
  engine: number;
  seed: number;
  /** The easiest first. */
  levels: CampaignLevel[];
  /** The player that it was made for, and what was asked of the levels. */
  wanted: Wanted & { win: Range; minutes: Range };
  /** A player of another strength, whose win rates show how much skill counts. */
  reference: Pick<Wanted, 'bot' | 'label'>;
  /** The rules that all levels share, with the defaults spelled out for another engine. */
  rules: Required<Pick<GivenSettings, 'merge' | 'spawn' | 'startTiles' | 'newTiles' | 'undos'>>;
  /** The number of games played in all. */
  games: number;
  /** The command that reproduces this campaign. */
  command: string;
}

/** Its figures come from games that were played after it was chosen. */
export interface CampaignLevel {
  /** From 1. */
  level: number;
  /** What `study` takes. It names the size and one goal, and any other rule that is not the default. */
  settings: LevelSettings;
  winRate: Rate;
  /** The win rates to expect of real people. Null for a bot that is no person. */
  forecast: Band | null;
  /** The length of a win. Null if no game was won. */
  minutes: Mean | null;
  /** The win rate that the level was to have. */
  target: number;
  games: number;
  referenceWinRate: Rate;
}

export interface LevelSettings
  extends Pick<GivenSettings, 'walls' | 'goal' | 'goalScore' | 'moveLimit' | 'merge' | 'undos'> {
  size: string;
}

export interface CampaignProgress {
  stage: 'choosing' | 'measuring';
  /** From 0 to 1; an estimate. */
  share: number;
  games: number;
}

export interface CampaignOptions extends RunOptions<CampaignProgress> {}

/** Levels whose win rates fall evenly. Wishes that allow none are refused with an `InputError`, and an abort rejects. */
export async function campaign(settings?: CampaignSettings, options: CampaignOptions = {}): Promise<Campaign> {
  const plan = planCampaign(settings);
  const { seed, given, wanted, rules } = plan;
  const { runner = localRunner(typeof given === 'string' ? [] : [given]), signal, onProgress } = checkOptions(options);
  let stage: CampaignProgress['stage'] = 'choosing';
  let games = 0;
  const onShard = (shardGames: number, share: number): void => {
    games += shardGames;
    onProgress?.({ stage, share, games });
  };
  const play = createPlay(runner, createRandom(seed), signal, onShard);
  const chosen = await chooseLevels(plan, play);
  stage = 'measuring';
  const levels = await measureLevels(chosen, plan, play);
  const { bot, label } = wishOf({ bot: referenceBot(plan) }, wanted.pace).wanted;
  const repeat = campaignCommand(plan, settings);
  return { format: 1, engine: ENGINE, seed, levels, wanted, reference: { bot, label }, rules, games, command: repeat };
}

function campaignCommand({ wanted, targets, fixed, seed }: Plan, { sizes, pace }: CampaignSettings = {}): string {
  const usual = planCampaign({ seed }).wanted;
  const unlessUsual = (value: unknown, usualValue: unknown): string | undefined =>
    String(value ?? usualValue) === String(usualValue) ? undefined : String(value);
  return command('campaign', [
    ['--levels', unlessUsual(targets.length, DEFAULT_CAMPAIGN.levels)],
    ['--bot', unlessUsual(wanted.bot, usual.bot)],
    ['--win-rate', unlessUsual(rangeText(wanted.win), rangeText(usual.win))],
    ['--minutes', unlessUsual(rangeText(wanted.minutes), rangeText(usual.minutes))],
    ['--sizes', unlessUsual(sizes, DEFAULT_CAMPAIGN.sizes)],
    ['--merge', fixed.merge],
    ['--undos', fixed.undos],
    ['--pace', unlessUsual(pace, usual.pace)],
    ['--seed', seed],
  ]);
}
