import { type Command, Option } from 'commander';
import { botFilesIn } from '../../2048/external/node/modules.js';
import { parseSetting } from '../../2048/rules/settings.js';
import { blaming } from '../../core/input-error.js';
import { grouped } from '../../core/wording.js';
import type { DesignProgress } from '../../study/design/design.js';
import { design } from '../../study/design/node/design.js';
import { DEFAULT_DESIGN, type DesignSettings, wantsIn } from '../../study/design/plan.js';
import {
  FIBONACCI_GOALS,
  FIXED_SETTINGS,
  mergeOf,
  parseDesignSizes,
  parseGoals,
  parseWallCounts,
} from '../../study/design/rule-sets.js';
import { parseNewTiles } from '../../study/games/ranges.js';
import { reportOutputs } from '../../study/reports/node/report-files.js';
import { amountFlag, checkedFlag, listFlag, secondsFlag, seedOption } from '../shell/flags.js';
import { EXIT } from '../shell/output.js';
import { prepareOutputs } from '../shell/output-files.js';
import { withProgress } from '../shell/progress.js';
import { addRunnerFlags, type RunnerFlags, runnerOptionsIn } from '../shell/runner-flags.js';
import { addReportFlags, printReport, type ReportFlags, writeReports } from './report.js';
import { addSettingFlags, usualText } from './setting-flags.js';

type Flags = DesignSettings<string> & ReportFlags & RunnerFlags & { size?: string; goal?: string };

export const example =
  "tilelab 2048 design --want 'human:casual win=35%-45% minutes=5-10' --want 'human:expert win=80%-100%' --sizes 5-8";

export function define(command: Command): void {
  const { sizes, goals, newTiles, pace, maxSeconds } = DEFAULT_DESIGN;
  command
    .description('find the field, goal and rules that suit your players')
    .requiredOption(
      '--want <WISH>',
      "'BOT [win=LOW-HIGH] [minutes=LOW-HIGH | moves=LOW-HIGH]', where BOT is such as human:casual; may be repeated",
      listFlag((text) => [text]),
    )
    .option('--sizes <SIZES>', `fields; a range includes oblong ones (default: ${sizes})`, listText(parseDesignSizes))
    .addOption(new Option('--size <SIZE>').argParser(listText(parseDesignSizes)).hideHelp())
    .option(
      '--goals <TILES>',
      `tiles that may be the goal (default: ${goals}, or ${FIBONACCI_GOALS} for fibonacci)`,
      listText(String),
    )
    .addOption(new Option('--goal <TILE>').argParser(listText(String)).hideHelp())
    .option('--new-tiles <LIST>', `new tiles a move (default: ${newTiles})`, listText(parseNewTiles))
    .option(
      '--spawn <ODDS>',
      `the odds of each new tile; repeat to choose among several (default: ${usualText('spawn')})`,
      listFlag((text) => [parseSetting('spawn', text)]),
    )
    .option(
      '--wall-count <LIST>',
      'how many walls a field may have, such as 0-3 (default: 0)',
      listText(parseWallCounts),
    )
    .option('--move-limits', 'let a game have a move limit, which the search finds');
  addSettingFlags(command, FIXED_SETTINGS)
    .option('--pace <N>', 'moves a minute; a fitted player brings its own', amountFlag('moves a minute'), pace)
    .addOption(seedOption())
    .option('--max-seconds <SECONDS>', 'then give the best so far', secondsFlag, maxSeconds);
  addReportFlags(addRunnerFlags(command)).action(run);
}

async function run({ size, goal, ...flags }: Flags): Promise<void> {
  const joined = (...lists: unknown[]): string | undefined => lists.filter(Boolean).join() || undefined;
  const settings = { ...flags, sizes: joined(flags.sizes, size), goals: joined(flags.goals, goal) };
  if (settings.goals) blaming('--goals: ', () => parseGoals(settings.goals as string, mergeOf(settings)));
  const runnerOptions = runnerOptionsIn(flags);
  prepareOutputs(reportOutputs(flags.out, 'design'), botFilesIn(wantsIn(settings).map(({ bot }) => bot)));
  const outcome = await withProgress((show, signal, tellAboveBar) => {
    const onProgress = ({ share, stage, games }: DesignProgress): void =>
      show(share, `${stage}, ${grouped(games)} games`);
    const onNotice = (notice: string): void => tellAboveBar(`note: ${notice}`);
    return design(settings, { ...runnerOptions, signal, onProgress, onNotice });
  });
  if (outcome.designs.every(({ match }) => match === 'nearest')) process.exitCode ??= EXIT.no;
  printReport(outcome, flags);
  await writeReports(outcome, flags);
}

/** A list that is checked now and passed on as it was typed. Repeating the flag adds to it. */
function listText(check: (text: string) => unknown): (text: string, previous?: string[]) => string[] {
  return listFlag((text) => [checkedFlag(check)(text)]);
}
