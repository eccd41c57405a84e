import { basename } from 'node:path';
import type { Command } from 'commander';
import { isNetworkPath } from '../../2048/bots/table.js';
import { botFilesIn, readBot } from '../../2048/external/node/modules.js';
import { SETTINGS, VARIANT_SETTINGS } from '../../2048/rules/settings.js';
import { duration } from '../../core/wording.js';
import { htmlReportKind } from '../../node/file-kind.js';
import { writeOutput } from '../../node/write-output.js';
import { review } from '../../study/review/node/review.js';
import type { ReviewProgress } from '../../study/review/progress.js';
import { makeReviewHtml } from '../../study/review/report/html.js';
import { makeReviewText } from '../../study/review/report/text.js';
import { gameName } from '../../study/review/report/wording.js';
import { seedOption, textFlag } from '../shell/flags.js';
import { print, printJson, tell } from '../shell/output.js';
import { prepareOutputs, tryWriting } from '../shell/output-files.js';
import { colours, type ProgressBar, withProgress } from '../shell/progress.js';
import { threadsOption } from '../shell/runner-flags.js';
import { addRecordingFlags, gameOption, type RecordingFlags, readRecording } from './recordings.js';
import { addStatedFlags, settingOption, statedIn } from './setting-flags.js';

interface Flags extends RecordingFlags {
  bot?: string;
  seed?: number;
  threads?: number;
  json?: boolean;
  out?: string;
}

const LONG_SECONDS = 20;
const REPORT = htmlReportKind("a review's report", '2048 review');
const networkFlag = textFlag(isNetworkPath, 'only a network, NAME.net or NAME.net:D, can count points');
const htmlFlag = textFlag((path) => /\.html$/i.test(path), "a review's report must end in .html; for JSON, use --json");

export const example = 'tilelab 2048 record --size 4 --bot human:casual | tilelab 2048 review --out review.html';

export function define(command: Command): void {
  command
    .description('show the moves of a recorded game that added most to the risk of losing')
    .argument('[FILE]', 'a recorded game; none or - reads standard input', '-')
    .option(
      '--bot <NAME.net>',
      'a network from learn, to count the expected points that each mistake gave away',
      networkFlag,
    )
    .addOption(settingOption('spawn', `${SETTINGS.spawn.help[1]} (default: the usual, unless the game rules them out)`))
    .addOption(settingOption('newTiles', `${SETTINGS.newTiles.help[1]} (default: as seen in the game)`))
    .addOption(
      settingOption('goal', 'the tile that wins, after which nothing is at risk (default: as stated, or none)'),
    );
  addRecordingFlags(addStatedFlags(command, VARIANT_SETTINGS))
    .addOption(gameOption())
    .addOption(seedOption())
    .addOption(threadsOption())
    .option('--json', 'print JSON, not text')
    .option('--out <FILE.html>', 'also write a report with a chart of the risk', htmlFlag)
    .action(run);
}

async function run(path: string, flags: Flags): Promise<void> {
  const { bot, seed, threads, out } = flags;
  const settings = {
    ...statedIn(flags),
    seed,
    bot: bot === undefined ? undefined : readBot(bot),
  };
  prepareOutputs([{ role: '--out', path: out, kind: REPORT }], [path, ...botFilesIn(bot)]);
  const game = readRecording(path, { ...flags, moveLimit: flags.moveLimit && 'none' });
  const result = await withProgress((show, signal, tellAboveBar) =>
    review(game, settings, { threads, signal, onProgress: forecasting(show, tellAboveBar) }).catch((error) => {
      if (!signal.aborted) throw error;
    }),
  );
  if (!result) return tell('interrupted; no mistake is shown before it is confirmed');
  if (flags.json) printJson(result);
  else print(makeReviewText(result, colours().bold));
  for (const note of result.notes) tell(`note: ${note}`);
  const name = gameName(path === '-' ? undefined : basename(path), flags.game);
  if (out) await tryWriting((options) => writeOutput(out, REPORT, [makeReviewHtml(result, name)], options));
}

/** Shows the time left on the bar. Also prints a note if that time is long, and another whenever it doubles. */
function forecasting(show: ProgressBar['update'], say: ProgressBar['tell']): (progress: ReviewProgress) => void {
  let worthSaying = LONG_SECONDS;
  return ({ share, stage, secondsLeft }) => {
    if (secondsLeft === undefined) return show(share, stage);
    show(share, `${stage}, ${duration(secondsLeft)} or more left`);
    if (secondsLeft < worthSaying) return;
    worthSaying = 2 * secondsLeft;
    say(`note: this review needs another ${duration(secondsLeft)}, or more if it finds close calls`);
  };
}
