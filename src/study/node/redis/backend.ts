import type { BackendFactory, RedisQueueBackend } from 'bullmq';
import { within } from './waiting.js';

const RETRY_MILLISECONDS = 900;

/** BullMQ's way to Redis, mended for a server that forbids commands, keeps giving errors or falls silent. */
export function makeBackendFactory(bullmq: typeof import('bullmq')): BackendFactory<RedisQueueBackend> {
  class Backend extends bullmq.RedisQueueBackend {
    private skipPause = (): void => {};
    private isLeaving = false;

    override moveToActive(token: string, name?: string): ReturnType<RedisQueueBackend['moveToActive']> {
      return super.moveToActive(token, name).catch((error) => this.failAfterPause(error));
    }

    override waitForJob(seconds: number): ReturnType<RedisQueueBackend['waitForJob']> {
      return super.waitForJob(seconds).catch((error) => this.failAfterPause(error));
    }

    /** Nobody looks for the name of a reader of events, which would stop for good if the server refused it. */
    override async setName(): Promise<void> {}

    /** A worker's pause begins with this, and ours pause only to leave. */
    override disconnectBlocking(): Promise<void> {
      this.isLeaving = true;
      this.skipPause();
      return super.disconnectBlocking(false);
    }

    override async reconnectBlocking(): Promise<void> {
      if (!this.isLeaving) await super.reconnectBlocking();
    }

    /** Always by force: a polite close waits for an answer that may never come. */
    override close(): Promise<void> {
      this.isLeaving = true;
      this.skipPause();
      return super.close(true);
    }

    override disconnect(): Promise<void> {
      return this.close();
    }

    /** A worker asks for a job again as soon as asking has failed. */
    private async failAfterPause(error: Error): Promise<never> {
      if (this.isLeaving) throw error;
      this.emit('error', error);
      const skipped = new Promise<void>((resolve) => {
        this.skipPause = resolve;
      });
      await within(RETRY_MILLISECONDS, skipped);
      throw error;
    }
  }
  return bullmq.createRedisBackendFactory({ Backend });
}
