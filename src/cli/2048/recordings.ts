// What the verbs that read recorded games share.
import type { Command } from 'commander';
import { parseColumns } from '../../2048/formats/form.js';
import { type BoardLogOptions, parseSession, type RecordingOptions } from '../../2048/formats/recording.js';
import type { Session } from '../../2048/formats/session.js';
import { parseSize } from '../../2048/rules/size.js';
import type { Input } from '../../core/text/chunks.js';
import { checkedFlag } from '../shell/flags.js';
import { located, withInput } from '../shell/inputs.js';
import { tell } from '../shell/output.js';
import { type SettingFlags, statedIn } from './setting-flags.js';

export interface RecordingFlags extends BoardLogOptions, Omit<SettingFlags, 'size'> {}

export const RECORDING_FORMS = 'a session, a board log, or a 2048verse or andstatus file';

export function addRecordingFlags(command: Command): Command {
  return command
    .option(
      '--board-columns <FIRST-LAST>',
      'where each line of a table holds its field, counted from 1',
      checkedFlag(parseColumns),
    )
    .option('--size <SIZE>', "a board log's field, such as 4x5 (default: square)", checkedFlag(parseSize))
    .option('--exponents', "a board log's cells hold 1 for the tile 2 (default: as its first moves show)");
}

/** Hands a file, or standard input for `-`, to `read`, with the options that the flags give. */
export function withRecording<T>(
  path: string,
  { boardColumns, size, exponents, ...flags }: RecordingFlags,
  read: (input: Input, options: RecordingOptions) => T,
): T {
  const rules = statedIn(flags);
  return withInput(path, (input, options) => read(input, { ...options, ...rules, boardColumns, size, exponents }));
}

export function readRecording(path: string, flags: RecordingFlags): Session {
  const onNote = (note: string, line: number): void => tell(`note: ${located(path, line, note)}`);
  return withRecording(path, flags, (input, options) => parseSession(input, { ...options, onNote }));
}
