// Which workers are connected. They sign a roll, since managed servers often forbid CLIENT LIST.

import type { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { QUEUE_PREFIX } from './keys.js';
import { isForbidden } from './permissions.js';

/** Workers' names, scored by when they lapse. That is by the server's clock, as the machines' may differ. */
const ROLL = `${QUEUE_PREFIX}roll`;
const LAPSE_SECONDS = 6;

const SIGN = `
local now = redis.call('TIME')[1]
redis.call('ZADD', KEYS[1], now + ${LAPSE_SECONDS}, ARGV[1])
redis.call('PEXPIRE', KEYS[1], ${1000 * LAPSE_SECONDS})
for _, name in ipairs(redis.call('ZRANGEBYSCORE', KEYS[1], 0, now - 1)) do redis.call('ZREM', KEYS[1], name) end`;
const READ = `return redis.call('ZRANGEBYSCORE', KEYS[1], redis.call('TIME')[1], '+inf')`;

export async function signRoll(client: Redis, worker: string): Promise<void> {
  await client.eval(SIGN, 1, ROLL, worker);
}

export async function leaveRoll(client: Redis, worker: string): Promise<void> {
  await client.zrem(ROLL, worker);
}

/** Returns a function that names the workers on `client`'s database. */
export function workerLister(client: Redis, queue: Queue): () => Promise<string[]> {
  let mayListClients = true;
  // Workers of earlier versions sign no roll, and are known only by their connections' names.
  const connected = async (): Promise<string[]> => {
    try {
      const clients = mayListClients ? await queue.getWorkers() : [];
      return clients
        .filter(({ db }) => Number(db) === (client.options.db ?? 0))
        .flatMap(({ rawname = '' }) => rawname.split(':w:').slice(1));
    } catch (error) {
      // Asking again would fill the server's log of denied commands. Any other trouble also meets the roll.
      if (isForbidden(error as Error)) mayListClients = false;
      return [];
    }
  };
  return async () => {
    const lists = await Promise.all([client.eval(READ, 1, ROLL) as Promise<string[]>, connected()]);
    return [...new Set(lists.flat())];
  };
}
