import { type Command, Option } from 'commander';
import { splitBots } from '../../2048/bots/table.js';
import { botFilesIn } from '../../2048/external/node/modules.js';
import { MAX_COUNT, parseSetting, SETTINGS, settingsExcept } from '../../2048/rules/settings.js';
import { makeSize, type Size } from '../../2048/rules/size.js';
import { InputError } from '../../core/input-error.js';
import type { StudySettings } from '../../entries/2048.js';
import { makeSizes, parseMovesRange, parseNewTiles, parseSizes, parseWinRange } from '../../study/games/ranges.js';
import { reportOutputs } from '../../study/reports/node/report-files.js';
import { type NodeStudyOptions, study } from '../../study/sizes/node/study.js';
import { studyOutputs } from '../../study/sizes/node/study-files.js';
import { DEFAULT_STUDY } from '../../study/sizes/plan.js';
import type { Study } from '../../study/sizes/study.js';
import { flag, listFlag, seedOption, wholeFlag } from '../shell/flags.js';
import { interruptible } from '../shell/interrupt.js';
import { tellFailure } from '../shell/output.js';
import { prepareOutputs } from '../shell/output-files.js';
import { addRunnerFlags, type RunnerFlags, runnerOptionsIn } from '../shell/runner-flags.js';
import { BOT_CHOICES, botFlag } from './bot-flags.js';
import { outOption, printReport, type ReportFlags, writeReports } from './report.js';
import { addSettingFlags, type SettingFlags, settingsIn, usualText } from './setting-flags.js';
import { startStudyDisplay } from './study-progress.js';

type PassedOn = Pick<StudySettings, 'games' | 'seed' | 'wantWin' | 'wantMoves'> &
  Pick<NodeStudyOptions, 'checkpoint' | 'gamesOut'>;

interface Flags extends Omit<SettingFlags, 'size' | 'spawn' | 'newTiles'>, PassedOn, ReportFlags, RunnerFlags {
  sizes?: Size[];
  size?: Size[];
  bots?: string[];
  bot?: string[];
  spawn?: string[];
  newTiles?: number[];
}

export const example = 'tilelab 2048 study --sizes 4-6,4x5 --want-win 20%-60% --want-moves 200-600 --out report.html';

export function define(command: Command): void {
  const sizes = listFlag(parseSizes);
  const bots = listFlag((text) => splitBots(text).map(botFlag));
  const spawns = listFlag((text) => [parseSetting('spawn', text)]);
  const counts = listFlag(parseNewTiles);
  const [winRange, movesRange] = [parseWinRange, parseMovesRange].map((parse) => flag(parse));
  command
    .description('play many games on each field size, and say which to pick')
    .option('--sizes <SIZES>', `fields, such as 3-6,8,4x5 (default: ${DEFAULT_STUDY.sizes})`, sizes)
    .addOption(new Option('--size <SIZE>').argParser(sizes).hideHelp())
    .option('--bots <BOTS>', `${BOT_CHOICES} (default: ${DEFAULT_STUDY.bots})`, bots)
    .addOption(new Option('--bot <BOT>').argParser(bots).hideHelp())
    .option('--games <N>', 'games for each row of the results', wholeFlag(1, MAX_COUNT), DEFAULT_STUDY.games)
    .addOption(seedOption())
    .option('--spawn <ODDS>', `${SETTINGS.spawn.help[1]}; repeat to compare (default: ${usualText('spawn')})`, spawns)
    .option('--new-tiles <K>', `${SETTINGS.newTiles.help[1]}; a list such as 1-3 compares (default: 1)`, counts);
  addSettingFlags(command, settingsExcept('size', 'spawn', 'newTiles'))
    .option('--want-win <LOW-HIGH>', 'name the sizes and goals with this win rate, such as 20%-60%', winRange)
    .option('--want-moves <LOW-HIGH>', 'name those with this many moves to the goal, such as 200-600', movesRange);
  addRunnerFlags(command)
    .option('--checkpoint <FILE>', 'save the study as it goes, and carry on from there')
    .option('--json', 'print JSON, not a table')
    .addOption(outOption())
    .option('--games-out <FILE>', 'list every game in a CSV file')
    .action(run);
}

async function run(flags: Flags): Promise<void> {
  const { newTiles, games, seed, wantWin, wantMoves, checkpoint, gamesOut, out = [] } = flags;
  const sizes = joined(flags.sizes, flags.size) ?? parseSizes(DEFAULT_STUDY.sizes);
  const spawns = flags.spawn;
  const [{ size: _size, spawn: _spawn, ...shared }] = sizes.flatMap((size) =>
    (spawns ?? [undefined]).map((spawn) => settingsIn({ ...flags, size: makeSize(size), spawn, newTiles: undefined })),
  );
  const bots = joined(flags.bots, flags.bot);
  const settings = { ...shared, sizes: makeSizes(sizes), bots, spawns, newTiles, games, seed, wantWin, wantMoves };
  const runnerOptions = runnerOptionsIn(flags);
  const ownFiles = studyOutputs({ checkpoint, gamesOut }, { checkpoint: '--checkpoint', gamesOut: '--games-out' });
  prepareOutputs([...ownFiles, ...reportOutputs(out, 'study')], botFilesIn(bots));

  const { onProgress, onNotice, stop } = await startStudyDisplay();
  let outcome: Study | undefined;
  const showStopped = (stopped: Study): void => {
    stop();
    printReport(stopped, flags);
  };
  const onStop = (stopped: Study): void => {
    outcome = stopped;
    showStopped(stopped);
  };
  const options = { ...runnerOptions, checkpoint, gamesOut, onProgress, onNotice, onStop };
  try {
    await interruptible((signal) => study(settings, { ...options, signal, onFailure: showStopped })).finally(stop);
  } catch (error) {
    // Once the study has stopped, only writing a file can fail, and the reports should still be written.
    if (!outcome || !(error instanceof InputError)) throw error;
    tellFailure(`error: ${error.message}`);
  }
  await writeReports(outcome as Study, { out });
}

function joined<T>(plural: T[] | undefined, singular: T[] | undefined): T[] | undefined {
  return plural && singular ? [...plural, ...singular] : (plural ?? singular);
}
