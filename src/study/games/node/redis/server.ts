import { createRequire } from 'node:module';
import type { Redis } from 'ioredis';
import { InputError } from '../../../../core/input-error.js';
import { errorCode } from '../../../../node/descriptors.js';
import { type Address, parseAddress } from './address.js';
import { causeOf } from './errors.js';
import { checkPermissions } from './permissions.js';
import { ANSWER_MILLISECONDS, NO_ANSWER, within } from './waiting.js';

/** A Redis server that has answered, and the packages to talk to it. */
export interface Server {
  bullmq: typeof import('bullmq');
  address: Address;
  /**
   * Opens a connection that reconnects for ever, and gives it as options for BullMQ's classes. The caller disconnects
   * it: BullMQ would close a connection of its own with QUIT, which a frozen server never answers.
   */
  connect(): { connection: Redis; skipVersionCheck: true };
  /** Its clock when it answered, in milliseconds. */
  time: number;
}

const RECONNECT_MILLISECONDS = 500;

/** BullMQ retries for ever, so a client that does not retry finds out first whether the server can be used. */
export async function reachServer(text: string, signal?: AbortSignal): Promise<Server> {
  const address = parseAddress(text);
  const { url, tls } = address;
  const [bullmq, { Redis }] = loadPackages();
  // The checks for readiness and for the version both need INFO, which many servers forbid.
  const options = { tls, enableReadyCheck: false, disconnectTimeout: 0, retryStrategy: () => RECONNECT_MILLISECONDS };
  const probe = new Redis(url, { ...options, retryStrategy: () => null, maxRetriesPerRequest: 0, lazyConnect: true });
  // A failed command only says that the connection closed; the event says why.
  let firstError: Error | undefined;
  probe.on('error', (error) => {
    firstError ??= error;
  });
  try {
    signal?.throwIfAborted();
    const answer = probe.connect().then(async () => {
      await checkPermissions(probe);
      return probe.time();
    });
    const clock = await within(ANSWER_MILLISECONDS, answer, signal);
    if (!clock) throw new Error(NO_ANSWER);
    if (firstError) throw firstError;
    return {
      bullmq,
      address,
      connect: () => ({
        connection: new Redis(url, { ...options, maxRetriesPerRequest: null }),
        skipVersionCheck: true,
      }),
      time: 1000 * Number(clock[0]),
    };
  } catch (error) {
    // The command aborts with the signal's name as the reason, and a thrown string would be shown as a crash.
    if (signal?.aborted) throw signal.reason instanceof Error ? signal.reason : AbortSignal.abort().reason;
    throw new InputError(`cannot use Redis at ${address.name}: ${causeOf(firstError ?? (error as Error), address)}`);
  } finally {
    probe.disconnect();
  }
}

function loadPackages(): [typeof import('bullmq'), Pick<typeof import('ioredis'), 'Redis'>] {
  try {
    // This loads them in half the time that `import` takes.
    const load = createRequire(import.meta.url);
    return [load('bullmq'), load('ioredis')];
  } catch (error) {
    if (!errorCode(error)?.endsWith('MODULE_NOT_FOUND')) throw error;
    throw new InputError(
      'Redis needs two optional packages. Install them beside tilelab: npm install bullmq ioredis (with -g if tilelab is global)',
    );
  }
}
