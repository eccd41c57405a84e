import type { BackendFactory, RedisOptions, RedisQueueBackend } from 'bullmq';
import type { Redis } from 'ioredis';
import { InputError } from '../../../core/input-error.js';
import { errorCode } from '../../../node/descriptors.js';
import { type Address, parseAddress } from './address.js';
import { makeBackendFactory } from './backend.js';
import { checkPermissions } from './permissions.js';
import { causeOf } from './trouble.js';
import { awaitAnswer } from './waiting.js';

/** A Redis server that has answered, and the packages to talk to it. */
export interface Server {
  bullmq: typeof import('bullmq');
  address: Address;
  /** Each of BullMQ's classes takes these, and `backend`. */
  options: { connection: RedisOptions; skipVersionCheck: boolean };
  backend: BackendFactory<RedisQueueBackend>;
  /** Opens a plain connection, which reconnects for ever. */
  connect(): Redis;
  /** Its clock when it answered, in milliseconds. */
  time: number;
}

const RECONNECT_MILLISECONDS = 500;

/** BullMQ retries for ever, so a client that does not retry finds out first whether the server can be used. */
export async function reachServer(text: string, signal?: AbortSignal): Promise<Server> {
  const address = parseAddress(text);
  const { url, tls } = address;
  const [bullmq, { Redis }] = await loadPackages();
  // The checks for readiness and for the version both need INFO, which many servers forbid.
  const options = { tls, enableReadyCheck: false, disconnectTimeout: 0, retryStrategy: () => RECONNECT_MILLISECONDS };
  const probe = new Redis(url, { ...options, retryStrategy: () => null, maxRetriesPerRequest: 0, lazyConnect: true });
  // A failed command only says that the connection closed; the event says why.
  let firstError: Error | undefined;
  probe.on('error', (error) => {
    firstError ??= error;
  });
  const giveUp = (silence: Error): never => {
    throw silence;
  };
  try {
    signal?.throwIfAborted();
    const answer = probe.connect().then(async () => {
      await checkPermissions(probe);
      return probe.time();
    });
    const [seconds] = await awaitAnswer(answer, giveUp, signal);
    if (firstError) throw firstError;
    return {
      bullmq,
      address,
      options: { connection: { url, ...options }, skipVersionCheck: true },
      backend: makeBackendFactory(bullmq),
      connect: () => new Redis(url, options),
      time: 1000 * Number(seconds),
    };
  } catch (error) {
    // The command's reason for SIGTERM is only a word, which would be shown as a fault.
    if (signal?.aborted) throw signal.reason instanceof Error ? signal.reason : AbortSignal.abort().reason;
    throw new InputError(`cannot use Redis at ${address.name}: ${causeOf(firstError ?? (error as Error), address)}`);
  } finally {
    probe.disconnect();
  }
}

async function loadPackages(): Promise<[typeof import('bullmq'), Pick<typeof import('ioredis'), 'Redis'>]> {
  try {
    return await Promise.all([import('bullmq'), import('ioredis')]);
  } catch (error) {
    if (!errorCode(error)?.endsWith('MODULE_NOT_FOUND')) throw error;
    throw new InputError(
      'Redis needs two optional packages. Install them beside tilelab: npm install bullmq ioredis (with -g if tilelab is global)',
    );
  }
}
