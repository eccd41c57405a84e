import { type Command, Option } from 'commander';
import { isPlayerPath } from '../../2048/bots/table.js';
import { MOVE_SETTINGS, type MoveSetting, SETTINGS, VARIANT_SETTINGS } from '../../2048/rules/settings.js';
import { InputError } from '../../core/input-error.js';
import { printable } from '../../core/wording.js';
import { fileKind } from '../../node/file-kind.js';
import { writeOutput } from '../../node/write-output.js';
import type { FitCheck } from '../../study/fit/fit.js';
import { fit, type NodeFitOptions } from '../../study/fit/node/fit.js';
import { seedOption, textFlag } from '../shell/flags.js';
import { EXIT, print, printJson, tell } from '../shell/output.js';
import { prepareOutputs, tryWriting } from '../shell/output-files.js';
import { withProgress } from '../shell/progress.js';
import { addRunnerFlags, type RunnerFlags, runnerOptionsIn } from '../shell/runner-flags.js';
import { readAllGames } from './fit-files.js';
import { drawCheck, drawFit } from './fit-text.js';
import { addRecordingFlags, RECORDING_FORMS, type RecordingFlags } from './recordings.js';
import { addStatedFlags, type SettingFlags, settingOption, settingsIn } from './setting-flags.js';

interface Flags extends Pick<SettingFlags, MoveSetting>, RecordingFlags, RunnerFlags {
  out?: string;
  check?: string;
  seed?: number;
  json?: boolean;
}

const PLAYER = fileKind('a player', /^\{(?=.*"format":[12]\b)(?=.*"skill":)(?=.*"style":\{).*"heightPull":/);
const playerFlag = textFlag(isPlayerPath, "a player's name must end in .json, which is how --bot knows it");

export const example = 'tilelab 2048 fit playtests/*.in --out testers.json && tilelab 2048 study --bots testers.json';

export function define(command: Command): void {
  command
    .description('make an audience that plays like the people in recorded games, or check a forecast against them')
    .argument('<FILE...>', `each ${RECORDING_FORMS}, under any rules; - reads standard input`)
    .option('--out <PLAYER.json>', 'the player to write; name it wherever a bot is named', playerFlag)
    .addOption(
      new Option('--check <BOT>', "fit nothing; exit with 1 if BOT's forecast misses these games").conflicts('out'),
    );
  for (const name of MOVE_SETTINGS)
    command.addOption(settingOption(name, `${SETTINGS[name].help[1]} (default: as seen in the games)`));
  addRecordingFlags(addStatedFlags(command, [...VARIANT_SETTINGS, 'goal'])).addOption(seedOption());
  addRunnerFlags(command).option('--json', 'print JSON, not text').action(run);
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const { out, check, seed, spawn, newTiles } = flags;
  if (out === undefined && check === undefined) throw new InputError('give --out PLAYER.json to fit, or --check BOT');
  const given = settingsIn({ merge: flags.merge, spawn, newTiles });
  if (out !== undefined) prepareOutputs([{ role: '--out', path: out, kind: PLAYER }], paths);
  const sessions = readAllGames(paths, flags);
  const settings = { ...given, seed, names: sessions.map(({ name }) => name) };
  if (check !== undefined) {
    const result = await unlessInterrupted(flags, (options) => fit(sessions, { ...settings, check }, options));
    if (!result) return tell('interrupted');
    if (!result.holds) process.exitCode ??= EXIT.no;
    return show(result, drawCheck(result, check), flags);
  }
  const result = await unlessInterrupted(flags, (options) => fit(sessions, settings, options));
  if (!result) return tell(`interrupted; ${printable(out as string)} was not written`);
  const { playerFile, ...figures } = result;
  const isWritten = await tryWriting((options) => writeOutput(out as string, PLAYER, [playerFile], options));
  show(figures, drawFit(result, isWritten ? out : undefined), flags);
}

function unlessInterrupted<T>(flags: Flags, work: (options: NodeFitOptions) => Promise<T>) {
  const runnerOptions = runnerOptionsIn(flags);
  return withProgress((showShare, signal, tellAboveBar) =>
    work({
      ...runnerOptions,
      signal,
      onProgress: ({ share, stage }) => showShare(share, `finding the ${stage}`),
      onNotice: (notice) => tellAboveBar(`note: ${notice}`),
    }).catch((error) => {
      if (!signal.aborted) throw error;
    }),
  );
}

function show(figures: FitCheck, text: string, { json }: Flags): void {
  if (json) printJson(figures);
  else print(text);
  for (const note of figures.notes) tell(`note: ${note}`);
}
