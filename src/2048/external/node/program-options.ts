// The published types reach this file, so it imports nothing that needs the types of Node.
import { InputError, shown } from '../../../core/input-error.js';

export interface ProgramOptions {
  /** How long an `exec:` bot may take for an answer. Default: 30. */
  botSeconds?: number;
}

export interface HostOptions extends ProgramOptions {
  /** Refuses to start the program if a file that it names has changed since it was hashed. */
  checksFiles?: boolean;
  /** Default: only on the main thread. */
  hasNamedPipes?: boolean;
}

export const BOT_SECONDS = 30;

export function checkBotSeconds(seconds: number = BOT_SECONDS): number {
  if (typeof seconds === 'number' && seconds > 0) return seconds;
  throw new InputError(`botSeconds must be a number above 0, not ${shown(seconds)}`);
}
