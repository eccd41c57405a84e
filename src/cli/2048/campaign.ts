import type { Command } from 'commander';
import { botFilesIn } from '../../2048/external/node/modules.js';
import { drawSeed } from '../../core/random.js';
import { grouped } from '../../core/wording.js';
import type { CampaignProgress } from '../../study/campaign/campaign.js';
import { campaign } from '../../study/campaign/node/campaign.js';
import { type CampaignSettings, DEFAULT_CAMPAIGN, MAX_LEVELS, parseLevelSizes } from '../../study/campaign/plan.js';
import { parseMinutesRange, parseWinRange } from '../../study/games/ranges.js';
import { reportOutputs } from '../../study/reports/node/report-files.js';
import { amountFlag, checkedFlag, listFlag, seedOption, wholeFlag } from '../shell/flags.js';
import { tell } from '../shell/output.js';
import { prepareOutputs } from '../shell/output-files.js';
import { addRunnerFlags, type RunnerFlags, runnerOptionsIn } from '../shell/runner-flags.js';
import { withProgressUntilStopped } from '../shell/until-stopped.js';
import { BOT_CHOICES, botFlag } from './bot-flags.js';
import { addReportFlags, printReport, type ReportFlags, writeReports } from './report.js';
import { addSettingFlags } from './setting-flags.js';

type Flags = CampaignSettings<string> & ReportFlags & RunnerFlags & { bot: string };

export const example = 'tilelab 2048 campaign --levels 20 --win-rate 30%-95% --out campaign.json --out campaign.html';

export function define(command: Command): void {
  const { levels, bot, winRate, minutes, sizes, pace } = DEFAULT_CAMPAIGN;
  command
    .description('make levels that get steadily harder, with walls, score goals and move limits')
    .option('--levels <N>', 'how many', wholeFlag(1, MAX_LEVELS), levels)
    .option('--bot <BOT>', `whom they are for: ${BOT_CHOICES}`, botFlag, bot)
    .option(
      '--win-rate <LOW-HIGH>',
      'how often it is to win the last level and the first',
      checkedFlag(parseWinRange),
      winRate,
    )
    .option('--minutes <LOW-HIGH>', "how long each level's win may take", checkedFlag(parseMinutesRange), minutes)
    .option(
      '--sizes <SIZES>',
      `fields; a range includes oblong ones (default: ${sizes})`,
      listFlag((text) => [checkedFlag(parseLevelSizes)(text)]),
    );
  addSettingFlags(command, ['merge', 'undos'])
    .option('--pace <N>', 'moves a minute; a fitted player brings its own', amountFlag('moves a minute'), pace)
    .addOption(seedOption());
  addReportFlags(addRunnerFlags(command)).action(run);
}

async function run(flags: Flags): Promise<void> {
  const runnerOptions = runnerOptionsIn(flags);
  prepareOutputs(reportOutputs(flags.out, 'campaign'), botFilesIn([flags.bot]));
  const seed = flags.seed ?? drawSeed();
  // The lines of JSON have no place for the seed.
  if (flags.json && flags.seed === undefined) tell(`seed ${seed}`);
  const made = await withProgressUntilStopped('the campaign was made', (show, signal, tellAboveBar) => {
    const onProgress = ({ share, stage, games }: CampaignProgress): void =>
      show(share, `${stage}, ${grouped(games)} games`);
    const onNotice = (notice: string): void => tellAboveBar(`note: ${notice}`);
    return campaign({ ...flags, seed }, { ...runnerOptions, signal, onProgress, onNotice });
  });
  if (!made) return;
  printReport(made, flags);
  await writeReports(made, flags);
}
