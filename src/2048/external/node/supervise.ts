// Keeps a user's bot from ending a worker thread, and blames it by name for errors outside its moves.
// This changes the thread's `process`, so it must never run on the main thread.

import { AsyncLocalStorage } from 'node:async_hooks';
import type { Writable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { InputError } from '../../../core/input-error.js';
import { printable } from '../../../core/wording.js';
import { writeAll } from '../../../node/descriptors.js';

/** The name of the bot whose code is running. One bot's timer may fire while another plays on the same thread. */
const owner = new AsyncLocalStorage<string>();
/** By the bot's name. A stray error aborts the controller, which is kept until a task has reported that error. */
const failures = new Map<string, AbortController>();
let latestBot: string | undefined;

/** Runs `work` for the bot `name`. A stray error or rejection from that bot aborts the signal, and makes this reject. */
export async function supervised<T>(name: string, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  if (latestBot === undefined) prepareThread();
  latestBot = name;
  const { signal } = failureOf(name);
  let onAbort = (): void => {};
  const failed = new Promise<never>((_, reject) => {
    onAbort = () => reject(signal.reason);
  });
  signal.addEventListener('abort', onAbort);
  try {
    signal.throwIfAborted();
    const result = await Promise.race([failed, owner.run(name, work, signal)]);
    await Promise.race([failed, nextTurn()]); // Node reports a rejection only between turns
    return result;
  } finally {
    signal.removeEventListener('abort', onAbort);
    if (signal.aborted) failures.delete(name);
  }
}

function failureOf(name: string): AbortController {
  const controller = failures.get(name) ?? new AbortController();
  failures.set(name, controller);
  return controller;
}

function blame(cause: string): void {
  const name = owner.getStore() ?? (latestBot as string);
  failureOf(name).abort(new InputError(printable(`the bot ${name} ${cause}`)));
}

function prepareThread(): void {
  printToStandardError();
  process.exit = () => {
    throw new Error('a bot may not call process.exit');
  };
  // A bot that listens for these events itself has handled them.
  process.on('uncaughtException', (error) => {
    if (process.listenerCount('uncaughtException') === 1) blame(`threw outside a move: ${error}`);
  });
  process.on('unhandledRejection', (reason) => {
    if (process.listenerCount('unhandledRejection') === 1) blame(`left a promise rejected: ${String(reason)}`);
  });
}

/** Writes all that this thread prints straight to standard error, so that a bot's output stays out of the results. */
function printToStandardError(): void {
  const _writev: Writable['_writev'] = (pieces, done) => {
    for (const { chunk, encoding } of pieces) writeAll(2, Buffer.from(chunk, encoding));
    done();
  };
  // The streams are patched and not replaced, since Node uses them as the thread ends.
  for (const stream of [process.stdout, process.stderr]) Object.assign(stream, { _writev, fd: 2 });
}
