import { randomBytes } from 'node:crypto';
import type { Redis } from 'ioredis';
import { QUEUE_PREFIX, STUDY_PREFIX } from './keys.js';

/**
 * Each command that we or BullMQ's scripts run, in a harmless form, with K for a scratch key. SET makes that a string,
 * so most of the others end in WRONGTYPE, which a server says only of a command that it allows.
 */
const PROBES = [
  'set K 1 PX 10000',
  'bzpopmin K 0.01',
  'eval return 1 K',
  'evalsha 0 1 K',
  'exists K',
  'get K',
  'hget K f',
  'hgetall K',
  'hincrby K f 1',
  'hmget K f',
  'hmset K f 1',
  'hset K f 1',
  'incr K',
  'llen K',
  'lpush K 1',
  'lrange K 0 0',
  'lrem K 0 1',
  'pexpire K 10000',
  'pttl K',
  'rpoplpush K K',
  'rpush K 1',
  'sadd K 1',
  'scard K',
  'smembers K',
  'srem K 1',
  'time',
  'xadd K * f 1',
  'xread STREAMS K 0',
  'xtrim K MAXLEN 0',
  'zadd K 1 1',
  'zcard K',
  'zpopmin K',
  'zrange K 0 0',
  'zrangebyscore K 0 0',
  'zrem K 1',
  'zscore K 1',
  'del K',
].map((probe) => probe.split(' '));

/** Whether the user lacks a permission, or the command was renamed or turned off. */
function isForbidden({ message }: Error): boolean {
  return /^NOPERM|^ERR.*(unknown (sub)?command|disabled|not allowed|not supported|unsupported)/i.test(message);
}

/**
 * Throws if the server forbids anything that tilelab needs, and names it. Redis's own errors cannot replace this: most
 * of these commands run inside scripts, where Redis 7.0 says only "can't run this command or subcommand". With each of
 * the 37 denied in turn and no probe, an error named the command in 7 cases, and the study stalled in 22.
 */
export async function checkPermissions(client: Redis): Promise<void> {
  const scratch = `probe-${randomBytes(8).toString('hex')}`;
  const attempt = async (prefix: string, [command, ...values]: string[]) => {
    const sent = client.call(command, ...values.map((value) => (value === 'K' ? prefix + scratch : value)));
    return sent.then(
      () => [],
      (error: Error) => [{ command, prefix, error }],
    );
  };
  const onQueue = PROBES.map((probe) => attempt(QUEUE_PREFIX, probe));
  const failures = (await Promise.all([...onQueue, attempt(STUDY_PREFIX, ['del', 'K'])])).flat();

  const needs = failures
    .filter(({ error }) => isForbidden(error))
    .map(({ command, prefix, error }) =>
      /^NOPERM.* access .*key/.test(error.message) ? `~${prefix}*` : `+${command}`,
    );
  if (needs.length > 0) {
    throw new Error(`it does not allow all that tilelab needs; permit or enable ${[...new Set(needs)].join(' ')}`);
  }
  if (failures.some(({ error }) => /^READONLY/.test(error.message))) {
    throw new Error('it is a read-only replica; give the address of its primary');
  }
  if (failures.some(({ error }) => /^(MOVED|CLUSTERDOWN)/.test(error.message))) {
    throw new Error('it is part of a cluster, and tilelab needs a single server');
  }
}
