import type { Command } from 'commander';
import { botFilesIn, readBot } from '../../2048/bots/node/modules.js';
import { isNetworkPath } from '../../2048/bots/table.js';
import { SETTINGS } from '../../2048/settings.js';
import { InputError } from '../../core/input-error.js';
import { duration } from '../../core/wording.js';
import { writeOutput } from '../../node/write-output.js';
import { review } from '../../study/node/review.js';
import { makeReviewHtml } from '../../study/report/review/html.js';
import { makeReviewText } from '../../study/report/review/text.js';
import type { ReviewProgress } from '../../study/review/progress.js';
import { flag, seedOption } from '../shell/flags.js';
import { print, printJson, tell } from '../shell/output.js';
import { prepareOutputs, tryWriting } from '../shell/output-files.js';
import { colours, type ProgressBar, withProgress } from '../shell/progress.js';
import { threadsOption } from '../shell/threads-flag.js';
import { addRecordingFlags, type RecordingFlags, readRecording } from './recordings.js';
import { settingOption, settingsIn } from './setting-flags.js';

interface Flags extends RecordingFlags {
  bot?: string;
  spawn?: string;
  newTiles?: string;
  seed?: number;
  threads?: number;
  json?: boolean;
  out?: string;
}

const LONG_SECONDS = 20;

export const example = 'tilelab 2048 record --size 4 --bot human:casual | tilelab 2048 review --out review.html';

export function define(command: Command): void {
  command
    .description('show the moves of a recorded game that added most to the risk of losing')
    .argument('[FILE]', 'a recorded game; none or - reads standard input', '-')
    .option(
      '--bot <NAME.net>',
      'a network from learn, to count the expected points that each mistake gave away',
      flag(checkBot),
    )
    .addOption(settingOption('spawn', `${SETTINGS.spawn.help[1]} (default: the usual, unless the game rules them out)`))
    .addOption(settingOption('newTiles', `${SETTINGS.newTiles.help[1]} (default: as seen in the game)`));
  addRecordingFlags(command)
    .addOption(seedOption())
    .addOption(threadsOption())
    .option('--json', 'print JSON, not text')
    .option('--out <FILE.html>', 'also write a report with a chart of the risk', flag(checkOut))
    .action(run);
}

function checkBot(name: string): string {
  if (isNetworkPath(name)) return name;
  throw new InputError('only a network, NAME.net or NAME.net:D, can count points');
}

function checkOut(path: string): string {
  if (/\.html$/i.test(path)) return path;
  throw new InputError("a review's report must end in .html; for JSON, use --json");
}

async function run(path: string, flags: Flags): Promise<void> {
  const { bot, spawn, newTiles, seed, threads, out } = flags;
  const settings = { ...settingsIn({ spawn, newTiles }), seed, bot: bot === undefined ? undefined : readBot(bot) };
  prepareOutputs({ '--out': out }, [path, ...botFilesIn(bot)]);
  const game = readRecording(path, flags);
  const result = await withProgress((show, signal, tellAboveBar) =>
    review(game, settings, { threads, signal, onProgress: forecasting(show, tellAboveBar) }).catch((error) => {
      if (!signal.aborted) throw error;
    }),
  );
  if (!result) return tell('interrupted; no mistake is shown before it is confirmed');
  if (flags.json) printJson(result);
  else print(makeReviewText(result, colours().bold));
  for (const note of result.notes) tell(`note: ${note}`);
  if (out) await tryWriting((options) => writeOutput(out, [makeReviewHtml(result)], options));
}

/** Shows the time left on the bar. Says it if it is long, and again if the review finds much more to do. */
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
