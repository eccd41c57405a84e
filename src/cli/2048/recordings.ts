// What the verbs that read recorded games share.
import { type Command, Option } from 'commander';
import { parseColumns } from '../../2048/formats/form.js';
import { type BoardLogOptions, parseSession, type RecordingOptions } from '../../2048/formats/recordings/recording.js';
import type { Session } from '../../2048/formats/session.js';
import { parseSize } from '../../2048/rules/size.js';
import type { Input } from '../../core/text/chunks.js';
import { checkedFlag, wholeFlag } from '../shell/flags.js';
import { located, withInput } from '../shell/inputs.js';
import { tell } from '../shell/output.js';
import { type SettingFlags, statedIn } from './setting-flags.js';

export interface RecordingFlags extends BoardLogOptions, Omit<SettingFlags, 'size'> {
  game?: number;
}

export const RECORDING_FORMS = 'a session, a board log, or a 2048verse or andstatus file';

export function addRecordingFlags(command: Command): Command {
  return command
    .option(
      '--board-columns <FIRST-LAST>',
      'where a table holds its field, counted from 1 (default: as the moves show)',
      checkedFlag(parseColumns),
    )
    .option('--size <SIZE>', "a board log's field, such as 4x5 (default: as the moves show)", checkedFlag(parseSize))
    .option('--exponents', "a board log's cells hold 1 for the tile 2 (default: as the moves show)");
}

export function gameOption(): Option {
  return new Option('--game <N>', 'which game of the file to take, from 1').argParser(wholeFlag(1, 1e12));
}

/** Hands a file, or standard input for `-`, to `read`, with the options that the flags give. */
export function withRecording<T>(
  path: string,
  { boardColumns, size, exponents, game, ...flags }: RecordingFlags,
  read: (input: Input, options: RecordingOptions) => T,
): T {
  const onNote = (note: string, line: number): void => tell(`note: ${located(path, line, note)}`);
  const given = { ...statedIn(flags), boardColumns, size, exponents, game, onNote };
  return withInput(path, (input, options) => read(input, { ...options, ...given }));
}

export function readRecording(path: string, flags: RecordingFlags): Session {
  return withRecording(path, flags, parseSession);
}
