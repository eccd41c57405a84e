// What the verbs that read recorded games share.
import type { Command } from 'commander';
import { parseSession, type RecordingOptions } from '../../2048/formats/recording.js';
import type { Session } from '../../2048/formats/session.js';
import type { Input } from '../../core/text/chunks.js';
import { withInput } from '../shell/inputs.js';

export type RecordingFlags = Omit<RecordingOptions, 'onTitle'>;

export function addRecordingFlags(command: Command): Command {
  return command
    .option('--board-columns <FIRST-LAST>', 'read a table with a field on each line, in these columns (from 1)')
    .option('--size <SIZE>', "a board log's field, such as 4x5 (default: square)");
}

/** Hands a file, or standard input for `-`, to `read`, with the options that the flags give. */
export function withRecording<T>(
  path: string,
  { boardColumns, size }: RecordingFlags,
  read: (input: Input, options: RecordingOptions) => T,
): T {
  return withInput(path, (input, options) => read(input, { ...options, boardColumns, size }));
}

export function readRecording(path: string, flags: RecordingFlags): Session {
  return withRecording(path, flags, parseSession);
}
