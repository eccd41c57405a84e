// Takes chosen timers of the command off the clock: those set for one of the milliseconds in $HELD_TIMERS run out
// when the process gets SIGUSR2, and not before.
const { isMainThread } = require('node:worker_threads');

const NEVER = 2 ** 31 - 1;

if (isMainThread) {
  const delays = process.env.HELD_TIMERS.split(',').map(Number);
  const real = { setTimeout, clearTimeout };
  const held = new Map();
  globalThis.setTimeout = (action, delay, ...args) => {
    if (!delays.includes(delay)) return real.setTimeout(action, delay, ...args);
    const timer = real.setTimeout(action, NEVER, ...args);
    held.set(timer, () => action(...args));
    return timer;
  };
  globalThis.clearTimeout = (timer) => {
    held.delete(timer);
    real.clearTimeout(timer);
  };
  process.on('SIGUSR2', () => {
    for (const [timer, action] of [...held]) {
      clearTimeout(timer);
      action();
    }
  });
}
