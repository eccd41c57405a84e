// How a thread's work ends: in a result, in a fault, or with the thread.

import { InputError } from '../../../core/input-error.js';
import { printable } from '../../../core/wording.js';
import { addressLimit } from '../../../node/address-space.js';
import { errorCode } from '../../../node/descriptors.js';

/** An error would lose its class on the way between threads. */
export type Reply<Result> = { result: Result } | { fault: string };

export async function replyOf<Result>(work: Promise<Result>): Promise<Reply<Result>> {
  try {
    return { result: await work };
  } catch (error) {
    if (error instanceof InputError) return { fault: error.message };
    throw error;
  }
}

export function resultOf<Result>(reply: Reply<Result>): Result {
  if ('fault' in reply) throw new InputError(reply.fault);
  return reply.result;
}

/** For a thread that died under a bot, as when its memory ran out. */
export function threadLost(name: string, error: Error): InputError {
  // Node 26 ends a thread whose WebAssembly memory cannot reserve all that it asks, where Node 22 makes do with less.
  const isLimit = errorCode(error) === 'ERR_WORKER_OUT_OF_MEMORY' && addressLimit() < Infinity;
  const remedy = isLimit ? '; lift the limit of ulimit -v, or use Node 20 or 22, whose threads can run under it' : '';
  return new InputError(printable(`the thread of the bot ${name} failed: ${error.message}${remedy}`));
}
