// A bot that loops holds up its whole thread, so only another thread can notice.

import { printable } from '../../../core/wording.js';
import type { Bot } from '../own.js';

/** Shared memory: a count that rises while a bot's thread gets on. It is 0 until the work starts, and 1 while the bot loads. */
export type Pulse = Float64Array;

const PATIENCE_SECONDS = 5;

export function createPulse(): Pulse {
  return new Float64Array(new SharedArrayBuffer(8));
}

export function beat(pulse: Pulse): void {
  pulse[0]++;
}

export function beating(play: Bot, pulse: () => Pulse): Bot {
  return (position, random) => {
    beat(pulse());
    return play(position, random);
  };
}

/** Gives one notice if the pulse stands still. It may only be a slow bot, so nothing is stopped. Returns its own end. */
export function watchPulse(pulse: Pulse, name: string, onNotice?: (notice: string) => void): () => void {
  let timer: NodeJS.Timeout;
  const wait = (before: number): void => {
    timer = setTimeout(() => {
      if (before === 0 || pulse[0] !== before) return wait(pulse[0]);
      const task = before === 1 ? 'to load' : 'for one move';
      onNotice?.(`the bot ${printable(name)} has taken over ${PATIENCE_SECONDS} seconds ${task}, and may never finish`);
    }, 1000 * PATIENCE_SECONDS);
  };
  wait(pulse[0]);
  return () => clearTimeout(timer);
}
