// Keeps users' bots from ending a thread of ours, or from failing on it without a name. Not for the main thread.

import { AsyncLocalStorage } from 'node:async_hooks';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { InputError } from '../../../core/input-error.js';
import { printable } from '../../../core/wording.js';
import { logToStandardError } from './console.js';

/** A thread may hold several bots, and one's timer may fire while another plays. */
const owner = new AsyncLocalStorage<string>();
/** By the bot's name. Each is aborted by the first misdeed that has yet to be reported. */
const misdeeds = new Map<string, AbortController>();
let latest: string | undefined;

/** Runs `work` for the bot `name`, and fails if that bot has misbehaved. The signal aborts when it does. */
export async function guarded<T>(name: string, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  if (latest === undefined) guardThread();
  latest = name;
  const { signal } = misdeedsOf(name);
  let onAbort = (): void => {};
  const misdeed = new Promise<never>((_, reject) => {
    onAbort = () => reject(signal.reason);
  });
  signal.addEventListener('abort', onAbort);
  try {
    signal.throwIfAborted();
    const result = await Promise.race([misdeed, owner.run(name, work, signal)]);
    await Promise.race([misdeed, nextTurn()]); // Node reports a rejection only between turns
    return result;
  } finally {
    signal.removeEventListener('abort', onAbort);
    if (signal.aborted) misdeeds.delete(name);
  }
}

function misdeedsOf(name: string): AbortController {
  const controller = misdeeds.get(name) ?? new AbortController();
  misdeeds.set(name, controller);
  return controller;
}

function blame(misdeed: string): void {
  const name = owner.getStore() ?? (latest as string);
  misdeedsOf(name).abort(new InputError(printable(`the bot ${name} ${misdeed}`)));
}

function guardThread(): void {
  logToStandardError();
  process.exit = () => {
    throw new Error('a bot may not call process.exit');
  };
  // A bot that listens for these itself has dealt with them.
  process.on('uncaughtException', (error) => {
    if (process.listenerCount('uncaughtException') === 1) blame(`threw outside a move: ${error}`);
  });
  process.on('unhandledRejection', (reason) => {
    if (process.listenerCount('unhandledRejection') === 1) blame(`left a promise rejected: ${String(reason)}`);
  });
}
