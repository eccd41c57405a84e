import type { Command } from 'commander';
import { isPlayerPath } from '../../2048/bots/table.js';
import { MOVE_SETTINGS, type MoveSetting, SETTINGS } from '../../2048/settings.js';
import { InputError } from '../../core/input-error.js';
import { printable } from '../../core/wording.js';
import { writeOutput } from '../../node/write-output.js';
import { fit } from '../../study/node/fit.js';
import { flag, seedOption } from '../shell/flags.js';
import { print, printJson, tell } from '../shell/output.js';
import { prepareOutputs, tryWriting } from '../shell/output-files.js';
import { withProgress } from '../shell/progress.js';
import { threadsOption } from '../shell/threads-flag.js';
import { drawFit } from './fit-text.js';
import { addRecordingFlags, RECORDING_FORMS, type RecordingFlags, readRecording } from './recordings.js';
import { type SettingFlags, settingOption, settingsIn } from './setting-flags.js';

interface Flags extends Pick<SettingFlags, MoveSetting>, RecordingFlags {
  out: string;
  seed?: number;
  threads?: number;
  json?: boolean;
}

export const example = 'tilelab 2048 fit playtests/*.in --out testers.json && tilelab 2048 study --bots testers.json';

export function define(command: Command): void {
  command
    .description('make a player that plays like the people in recorded games')
    .argument('<FILE...>', `each ${RECORDING_FORMS}, all on the same field; - reads standard input`)
    .requiredOption('--out <PLAYER.json>', 'the player to write; name it wherever a bot is named', flag(checkOut));
  for (const name of MOVE_SETTINGS)
    command.addOption(settingOption(name, `${SETTINGS[name].help[1]} (default: as seen in the games)`));
  addRecordingFlags(command)
    .addOption(seedOption())
    .addOption(threadsOption())
    .option('--json', 'print JSON, not text')
    .action(run);
}

function checkOut(path: string): string {
  if (isPlayerPath(path)) return path;
  throw new InputError("a player's name must end in .json, which is how --bot knows it");
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const { out, seed, threads, spawn, newTiles } = flags;
  const settings = { ...settingsIn({ spawn, newTiles }), seed, names: paths.map(printable) };
  prepareOutputs({ '--out': out }, paths);
  const sessions = paths.map((path) => readRecording(path, flags));
  const result = await withProgress((show, signal) =>
    fit(sessions, settings, {
      threads,
      signal,
      onProgress: ({ share, stage }) => show(share, `finding the ${stage}`),
    }).catch((error) => {
      if (!signal.aborted) throw error;
    }),
  );
  if (!result) return tell(`interrupted; ${printable(out)} was not written`);
  const { playerFile, ...figures } = result;
  const isWritten = await tryWriting((options) => writeOutput(out, [playerFile], options));
  if (flags.json) printJson(figures);
  else print(drawFit(result, isWritten ? out : undefined));
  for (const note of result.notes) tell(`note: ${note}`);
}
