import type { Command } from 'commander';
import { MAX_COUNT, settingsExcept } from '../../2048/rules/settings.js';
import { compare } from '../../study/compare/node/compare.js';
import { DEFAULT_STUDY } from '../../study/sizes/plan.js';
import { seedOption, wholeFlag } from '../shell/flags.js';
import { interruptible } from '../shell/interrupt.js';
import { print, printJson } from '../shell/output.js';
import { colours } from '../shell/progress.js';
import { addRunnerFlags, type RunnerFlags, runnerOptionsIn } from '../shell/runner-flags.js';
import { BOT_CHOICES, botFlag } from './bot-flags.js';
import { drawComparison } from './compare-text.js';
import { addSettingFlags, type SettingFlags, settingOption, settingsIn } from './setting-flags.js';
import { startStudyDisplay } from './study-progress.js';

interface Flags extends SettingFlags, RunnerFlags {
  games: number;
  seed?: number;
  json?: boolean;
}

export const example = "tilelab 2048 compare greedy 'exec:python3 bot.py' --games 2000";

export function define(command: Command): void {
  command
    .description('play two bots on the same seeds, and say which is better')
    .argument('<A>', BOT_CHOICES, botFlag)
    .argument('<B>', 'the other bot', botFlag)
    .option('--games <N>', 'games for each bot', wholeFlag(1, MAX_COUNT), DEFAULT_STUDY.games)
    .addOption(settingOption('goal', 'compare how often they reach this tile, and not final scores').default('none'))
    .addOption(seedOption());
  addRunnerFlags(addSettingFlags(command, settingsExcept('goal')))
    .option('--json', 'print JSON, not a table')
    .action(run);
}

async function run(a: string, b: string, flags: Flags): Promise<void> {
  const { games, seed } = flags;
  const settings = { ...settingsIn(flags), a, b, games, seed };
  const runnerOptions = runnerOptionsIn(flags);
  const { onProgress, onNotice, stop } = await startStudyDisplay();
  const options = { ...runnerOptions, onProgress, onNotice };
  const comparison = await interruptible((signal) => compare(settings, { ...options, signal })).finally(stop);
  if (flags.json) printJson(comparison);
  else print(drawComparison(comparison, colours().bold));
}
