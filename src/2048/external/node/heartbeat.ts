// A bot in an endless loop blocks its whole thread, so only another thread can notice.

import { printable } from '../../../core/wording.js';

/** A count in shared memory that rises as a task makes progress. It is 0 until the task starts, and 1 while the bot loads. */
export type Heartbeat = Float64Array;

const STUCK_SECONDS = 5;

export function createHeartbeat(): Heartbeat {
  return new Float64Array(new SharedArrayBuffer(8));
}

export function beat(heartbeat: Heartbeat): void {
  heartbeat[0]++;
}

/** Gives one notice if the count stops rising, and no more: the bot may only be slow. Returns a function that cancels. */
export function watchHeartbeat(heartbeat: Heartbeat, name: string, onNotice: (notice: string) => void): () => void {
  let timer: NodeJS.Timeout;
  const wait = (before: number): void => {
    timer = setTimeout(() => {
      if (before === 0 || heartbeat[0] !== before) return wait(heartbeat[0]);
      const step = before === 1 ? 'to load' : 'for one move';
      onNotice(`the bot ${printable(name)} has taken over ${STUCK_SECONDS} seconds ${step}, and may never finish`);
    }, 1000 * STUCK_SECONDS);
  };
  wait(heartbeat[0]);
  return () => clearTimeout(timer);
}
