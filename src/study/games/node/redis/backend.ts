import type { BackendFactory, RedisQueueBackend } from 'bullmq';

/**
 * The backend for `QueueEvents`, without its CLIENT SETNAME. BullMQ 6.9 has no option to skip that command, and reads
 * no event at all once a server answers it with NOPERM, as it does for the user in docs/many-machines.md.
 */
export function unnamedBackend(bullmq: typeof import('bullmq')): BackendFactory<RedisQueueBackend> {
  class Backend extends bullmq.RedisQueueBackend {
    override async setName(): Promise<void> {}
  }
  return bullmq.createRedisBackendFactory({ Backend });
}
