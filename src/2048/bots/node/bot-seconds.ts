import { InputError } from '../../../core/input-error.js';

export interface ProgramOptions {
  /** How long an `exec:` bot may take for an answer. Default: 30. */
  botSeconds?: number;
}

export const BOT_SECONDS = 30;

export function checkBotSeconds(seconds: number = BOT_SECONDS): number {
  if (typeof seconds === 'number' && seconds > 0) return seconds;
  throw new InputError(`botSeconds must be a number above 0, not ${JSON.stringify(seconds)}`);
}
