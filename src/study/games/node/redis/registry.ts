// Which workers are connected. Each registers itself every second, since managed servers often forbid CLIENT LIST.

import type { Redis } from 'ioredis';
import { WORKERS_KEY } from './keys.js';

const EXPIRY_SECONDS = 6;

// Expiry goes by the server's clock, since the machines' clocks may differ.
const REGISTER = `
local now = redis.call('TIME')[1]
redis.call('ZADD', KEYS[1], now + ${EXPIRY_SECONDS}, ARGV[1])
redis.call('PEXPIRE', KEYS[1], ${1000 * EXPIRY_SECONDS})
for _, name in ipairs(redis.call('ZRANGEBYSCORE', KEYS[1], 0, now - 1)) do redis.call('ZREM', KEYS[1], name) end`;
const LIST = `return redis.call('ZRANGEBYSCORE', KEYS[1], redis.call('TIME')[1], '+inf')`;

export async function registerWorker(client: Redis, name: string): Promise<void> {
  await client.eval(REGISTER, 1, WORKERS_KEY, name);
}

export async function unregisterWorker(client: Redis, name: string): Promise<void> {
  await client.zrem(WORKERS_KEY, name);
}

export function listWorkers(client: Redis): Promise<string[]> {
  return client.eval(LIST, 1, WORKERS_KEY) as Promise<string[]>;
}
