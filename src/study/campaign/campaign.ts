import type { GivenSettings } from '../../2048/rules/settings.js';
import type { Rate } from '../../core/rate.js';
import type { Range } from '../../core/text/ranges.js';
import type { Band } from '../design/forecast.js';
import type { Wanted } from '../design/plan.js';
import type { Mean } from '../games/statistics/moments.js';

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
