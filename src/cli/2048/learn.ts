import { type Command, Option } from 'commander';
import { MAX_MEGABYTES } from '../../2048/bots/network/tuples.js';
import { type CurvePoint, type Learning, learn } from '../../2048/learn/node/learn.js';
import { checkNetworkPath, DEFAULT_LEARNING, type LearnSettings } from '../../2048/learn/node/plan.js';
import { MAX_COUNT, MOVE_SETTINGS, SETTINGS } from '../../2048/rules/settings.js';
import { makeSize } from '../../2048/rules/size.js';
import { grouped, printable } from '../../core/wording.js';
import { flag, secondsFlag, seedOption, wholeFlag } from '../shell/flags.js';
import { print, printJson, tell } from '../shell/output.js';
import { prepareOutputs } from '../shell/output-files.js';
import { withProgress } from '../shell/progress.js';
import { threadsOption } from '../shell/runner-flags.js';
import { addRefusedFlags, type SettingFlags, settingOption, settingsIn } from './setting-flags.js';

interface Flags extends SettingFlags, Pick<LearnSettings, 'out' | 'from' | 'seconds' | 'moves' | 'memory' | 'seed'> {
  threads?: number;
  json?: boolean;
}

export const example =
  'tilelab 2048 learn --size 3x4 --seconds 60 --out 3x4.net && tilelab 2048 study --size 3x4 --bot 3x4.net:2 --goal none';

export function define(command: Command): void {
  command
    .description('learn a strong player for a field of up to 64 cells, under any odds')
    .requiredOption(
      '--out <NAME.net>',
      'the network to write; name it wherever a bot is named',
      flag(checkNetworkPath),
    );
  for (const name of ['size', ...MOVE_SETTINGS] as const)
    command.addOption(settingOption(name, `${SETTINGS[name].help[1]} (default: ${SETTINGS[name].usual})`));
  addRefusedFlags(command)
    .option('--seconds <N>', `how long to learn (default: ${DEFAULT_LEARNING.seconds})`, secondsFlag)
    .addOption(
      new Option('--moves <N>', 'learn from so many moves instead; on one thread, a seed then gives the same file')
        .argParser(wholeFlag(1, MAX_COUNT))
        .conflicts('seconds'),
    )
    .option('--from <NAME.net>', 'carry on from this network, under its rules; it may be the same as --out')
    .option(
      '--memory <MB>',
      `the most that the weights may take (default: ${DEFAULT_LEARNING.memory})`,
      wholeFlag(1, MAX_MEGABYTES),
    )
    .addOption(threadsOption())
    .addOption(seedOption())
    .option('--json', 'print JSON, not text')
    .action(run);
}

async function run(flags: Flags): Promise<void> {
  const { out, from, seconds, moves, memory, seed, threads } = flags;
  const settings = { ...settingsIn(flags), out, from, seconds, moves, memory, seed };
  prepareOutputs([{ role: '--out', path: out }], []);
  const result = await withProgress((show, signal, tellAboveBar) =>
    learn(settings, {
      threads,
      signal,
      onProgress: (progress) => show(progress.share, `${grouped(progress.moves)} moves`),
      // On a terminal the curve shows even beside JSON.
      onPoint: flags.json && !process.stderr.isTTY ? undefined : (point) => tellAboveBar(pointText(point)),
      onNotice: (notice) => tellAboveBar(`note: ${notice}`),
    }),
  );
  if (result.moves === 0) return tell(`interrupted; ${printable(out)} was not written`);
  if (flags.json) printJson(result);
  else print(summaryText(result, printable(out)));
  if (result.partial) tell(`interrupted; carry on with --from ${printable(out)}`);
}

function pointText({ moves, scoreMean }: CurvePoint): string {
  const score = scoreMean === null ? 'no game has ended' : `mean score ${grouped(scoreMean)}`;
  return `${grouped(moves).padStart(13)} moves: ${score}`;
}

function summaryText(result: Learning, path: string): string {
  const { moves, games, seconds, curve, seed } = result;
  const score = curve.findLast(({ scoreMean }) => scoreMean !== null)?.scoreMean;
  const work = `${grouped(moves)} moves and ${grouped(games)} whole games in ${seconds.toFixed(1)} s`;
  return [
    `Learned ${makeSize(result)} from ${work}, with seed ${seed}.\n`,
    typeof score === 'number' ? `Its last games scored ${grouped(score)} on average, without search.\n` : '',
    `Wrote ${path}. As the bot ${path}:2 it looks two moves ahead, and plays better.\n`,
  ].join('');
}
