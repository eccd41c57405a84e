import type { Command } from 'commander';
import { SETTINGS } from '../../2048/settings.js';
import { InputError } from '../../core/input-error.js';
import { duration } from '../../core/wording.js';
import { writeOutput } from '../../node/write-output.js';
import { review } from '../../study/node/review.js';
import { makeReviewHtml } from '../../study/report/review/html.js';
import { makeReviewText } from '../../study/report/review/text.js';
import type { ReviewProgress } from '../../study/review/review.js';
import { flag, seedOption } from '../shell/flags.js';
import { print, printJson, tell } from '../shell/output.js';
import { prepareOutputs, tryWriting } from '../shell/output-files.js';
import { colours, type ProgressBar, withProgress } from '../shell/progress.js';
import { threadsOption } from '../shell/threads-flag.js';
import { addRecordingFlags, type RecordingFlags, readRecording } from './recordings.js';
import { settingOption, settingsIn } from './setting-flags.js';

interface Flags extends RecordingFlags {
  spawn?: string;
  newTiles?: string;
  seed?: number;
  threads?: number;
  json?: boolean;
  out?: string;
}

const FORECAST_AFTER_SECONDS = 2;
const LONG_SECONDS = 20;

export const example = 'tilelab 2048 record --size 4 --bot human:casual | tilelab 2048 review --out review.html';

export function define(command: Command): void {
  command
    .description('show the moves of a recorded game that added most to the risk of losing')
    .argument('[FILE]', 'a recorded game; none or - reads standard input', '-')
    .addOption(settingOption('spawn', `${SETTINGS.spawn.help[1]} (default: the usual, unless the game rules them out)`))
    .addOption(settingOption('newTiles', `${SETTINGS.newTiles.help[1]} (default: as seen in the game)`));
  addRecordingFlags(command)
    .addOption(seedOption())
    .addOption(threadsOption())
    .option('--json', 'print JSON, not text')
    .option('--out <FILE.html>', 'also write a report with a chart of the risk', flag(checkOut))
    .action(run);
}

function checkOut(path: string): string {
  if (/\.html$/i.test(path)) return path;
  throw new InputError("a review's report must end in .html; for JSON, use --json");
}

async function run(path: string, flags: Flags): Promise<void> {
  const { spawn, newTiles, seed, threads, out } = flags;
  const settings = { ...settingsIn({ spawn, newTiles }), seed };
  prepareOutputs({ '--out': out }, [path]);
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

/** Shows the time left on the bar, and says it once if it is long. Later stages may find less to do than planned. */
function forecasting(show: ProgressBar['update'], say: ProgressBar['tell']): (progress: ReviewProgress) => void {
  let first: { share: number; at: number } | undefined;
  let hasSaid = false;
  return ({ share, stage }) => {
    // The first shard also waits for its thread to start.
    first ??= { share, at: performance.now() };
    const seconds = (performance.now() - first.at) / 1000;
    if (seconds < FORECAST_AFTER_SECONDS || share === first.share) return show(share, stage);
    const secondsLeft = (seconds * (1 - share)) / (share - first.share);
    show(share, `${stage}, up to ${duration(secondsLeft)} left`);
    if (hasSaid || secondsLeft < LONG_SECONDS) return;
    hasSaid = true;
    say(`note: this review may take up to ${duration(secondsLeft)} more`);
  };
}
