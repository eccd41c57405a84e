import type { Command } from 'commander';
import { isPlayerPath } from '../../2048/bots/table.js';
import { MOVE_SETTINGS, type MoveSetting, SETTINGS } from '../../2048/rules/settings.js';
import { printable } from '../../core/wording.js';
import { fileKind } from '../../node/file-kind.js';
import { writeOutput } from '../../node/write-output.js';
import { fit } from '../../study/fit/node/fit.js';
import { seedOption, textFlag } from '../shell/flags.js';
import { print, printJson, tell } from '../shell/output.js';
import { prepareOutputs, tryWriting } from '../shell/output-files.js';
import { withProgress } from '../shell/progress.js';
import { threadsOption } from '../shell/runner-flags.js';
import { drawFit } from './fit-text.js';
import { readAllGames } from './playtest-files.js';
import { addRecordingFlags, RECORDING_FORMS, type RecordingFlags } from './recordings.js';
import { type SettingFlags, settingOption, settingsIn } from './setting-flags.js';

interface Flags extends Pick<SettingFlags, MoveSetting>, RecordingFlags {
  out: string;
  seed?: number;
  threads?: number;
  json?: boolean;
}

const PLAYER = fileKind('a player', /^\{(?=.*"format":1\b)(?=.*"skill":)(?=.*"style":\{).*"heightPull":/);
const playerFlag = textFlag(isPlayerPath, "a player's name must end in .json, which is how --bot knows it");

export const example = 'tilelab 2048 fit playtests/*.in --out testers.json && tilelab 2048 study --bots testers.json';

export function define(command: Command): void {
  command
    .description('make a player that plays like the people in recorded games')
    .argument('<FILE...>', `each ${RECORDING_FORMS}, all on the same field; - reads standard input`)
    .requiredOption('--out <PLAYER.json>', 'the player to write; name it wherever a bot is named', playerFlag);
  for (const name of MOVE_SETTINGS)
    command.addOption(settingOption(name, `${SETTINGS[name].help[1]} (default: as seen in the games)`));
  addRecordingFlags(command)
    .addOption(seedOption())
    .addOption(threadsOption())
    .option('--json', 'print JSON, not text')
    .action(run);
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const { out, seed, threads, spawn, newTiles } = flags;
  const given = settingsIn({ spawn, newTiles });
  prepareOutputs([{ role: '--out', path: out, kind: PLAYER }], paths);
  const sessions = readAllGames(paths, flags);
  const settings = { ...given, seed, names: sessions.map(({ name }) => name) };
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
  const isWritten = await tryWriting((options) => writeOutput(out, PLAYER, [playerFile], options));
  if (flags.json) printJson(figures);
  else print(drawFit(result, isWritten ? out : undefined));
  for (const note of result.notes) tell(`note: ${note}`);
}
