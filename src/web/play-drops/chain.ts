import { useEffect, useState } from 'preact/hooks';
import type { State, Tick } from '../../entries/drops.js';
import type { Scene } from '../fields/blobs.js';

/** Must equal `--tick` in the style sheet. */
const TICK_MS = 150;

/** Plays the ticks that led to `state`, one by one. Gives the scene to draw now, or undefined once all is still. */
export function useChain(state: State, ticks: Tick[]): Scene | undefined {
  const [reached, setReached] = useState({ state, tick: 0 });
  const tick = reached.state === state ? reached.tick : 0;
  const running = tick < ticks.length && !matchMedia('(prefers-reduced-motion: reduce)').matches;

  useEffect(() => {
    if (!running) return;
    const timer = setTimeout(() => setReached({ state, tick: tick + 1 }), TICK_MS);
    return () => clearTimeout(timer);
  }, [state, tick, running]);

  if (!running) return undefined;
  // Between two ticks, the field is as the first left it and the drops are on their way to the second.
  return {
    board: ticks[tick].board,
    bursts: ticks.slice(0, tick + 1).flatMap(({ bursts }) => bursts),
    drops: ticks[tick + 1]?.drops,
  };
}
