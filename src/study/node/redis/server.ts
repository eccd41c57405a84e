import type { RedisOptions } from 'bullmq';
import type { Redis } from 'ioredis';
import { InputError } from '../../../core/input-error.js';
import { printable } from '../../../core/wording.js';
import { errorCode } from '../../../node/descriptors.js';

/** A Redis server that has answered, and the packages to talk to it. */
export interface Server {
  bullmq: typeof import('bullmq');
  /** Where it is, without the user or the password. */
  name: string;
  connection: RedisOptions;
  /** Opens a plain connection, which reconnects for ever. */
  connect(): Redis;
  /** Its clock when it answered, in milliseconds. */
  time: number;
}

export const QUEUE = 'tilelab';
const PROBE_MILLISECONDS = 5000;
const RECONNECT_MILLISECONDS = 500;

/** BullMQ retries for ever, so a client that does not retry finds out first whether the server can be used. */
export async function reachServer(url: string, signal?: AbortSignal): Promise<Server> {
  const address = parseAddress(url);
  const name = `${address.protocol}//${address.host}${address.pathname}`;
  const [bullmq, { Redis }] = await loadPackages();
  const noRetry = { retryStrategy: () => null, maxRetriesPerRequest: 0 };
  const probe = new Redis(url, { ...noRetry, lazyConnect: true, disconnectTimeout: 0 });
  // A failed command only says that the connection closed; the event says why.
  let firstError: Error | undefined;
  probe.on('error', (error) => {
    firstError ??= error;
  });
  const giveUp = (): void => probe.disconnect();
  signal?.addEventListener('abort', giveUp);
  try {
    signal?.throwIfAborted();
    const answer = probe.connect().then(() => probe.time());
    const [seconds] = await within(PROBE_MILLISECONDS, answer).then(
      (time) => time ?? Promise.reject(new Error('it did not answer within 5 seconds')),
    );
    if (firstError) throw firstError;
    const options = { retryStrategy: () => RECONNECT_MILLISECONDS, disconnectTimeout: 0 };
    const connect = (): Redis => new Redis(url, options);
    return { bullmq, name, connection: { url, ...options }, connect, time: 1000 * Number(seconds) };
  } catch (error) {
    signal?.throwIfAborted();
    throw new InputError(`cannot use Redis at ${name}: ${causeOf(firstError ?? (error as Error), address)}`);
  } finally {
    signal?.removeEventListener('abort', giveUp);
    probe.disconnect();
  }
}

/** Undefined if `work` takes longer, as any command does while the server is away. */
export async function within<T>(milliseconds: number, work: Promise<T>): Promise<T | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), milliseconds);
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}

/** Returns an `error` listener that passes each kind of trouble on only once in a while. */
export function troubleReporter(
  { name, connection }: Server,
  onNotice: (notice: string) => void,
): (error: Error) => void {
  const address = new URL(connection.url as string);
  const toldAt = new Map<string, number>();
  return (error) => {
    const cause = causeOf(error, address);
    if (performance.now() - (toldAt.get(cause) ?? Number.NEGATIVE_INFINITY) < 60_000) return;
    if (toldAt.size > 100) toldAt.clear();
    toldAt.set(cause, performance.now());
    onNotice(`trouble with Redis at ${name}: ${cause}; carrying on`);
  };
}

function parseAddress(url: string): URL {
  try {
    const address = new URL(url);
    decodeURIComponent(address.username + address.password);
    const isRedis = address.protocol === 'redis:' || address.protocol === 'rediss:';
    if (isRedis && address.hostname && /^\/?\d*$/.test(address.pathname) && !address.hash) return address;
  } catch {
    // Refused below, and without quoting the URL, which may hold a password.
  }
  throw new InputError(
    'a Redis URL looks like redis://:PASSWORD@HOST:PORT/DB, or rediss:// for TLS; percent-encode @ : / # % in the password',
  );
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

function causeOf(error: Error, address: URL): string {
  if (/NOAUTH/.test(error.message)) return 'it needs a password, as in redis://:PASSWORD@HOST';
  if (/WRONGPASS|invalid password/i.test(error.message)) return 'the password or the user name is wrong';
  if (errorCode(error) === 'ECONNREFUSED') return 'the connection was refused, so no server seems to run there';
  if (errorCode(error) === 'ENOTFOUND' || errorCode(error) === 'EAI_AGAIN') return 'the host name was not found';
  if (errorCode(error) === 'ECONNRESET' && address.protocol === 'redis:')
    return 'the connection was reset (a TLS port needs rediss://)';
  if (/certificate/.test(error.message))
    return `${printable(error.message)} (NODE_EXTRA_CA_CERTS can name your own authority)`;
  // A server may quote the command that it did not like.
  const secrets = [decodeURIComponent(address.password), address.searchParams.get('password') ?? ''].filter(Boolean);
  return printable(
    secrets.reduce((text, secret) => text.replaceAll(secret, '***'), error.message || String(errorCode(error))),
  );
}
