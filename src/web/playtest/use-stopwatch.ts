import { useLayoutEffect, useRef } from 'preact/hooks';
import { MAX_MS } from '../../2048/formats/playtests/game.js';

/** Returns a function that gives the milliseconds since its last call. The watch stops while the tab is hidden. */
export function useStopwatch(): () => number {
  const watch = useRef({ counted: 0, since: performance.now(), isRunning: !document.hidden }).current;
  const count = (): void => {
    const now = performance.now();
    if (watch.isRunning) watch.counted += now - watch.since;
    Object.assign(watch, { since: now, isRunning: !document.hidden });
  };
  useLayoutEffect(() => {
    document.addEventListener('visibilitychange', count);
    return () => document.removeEventListener('visibilitychange', count);
  }, []);
  return () => {
    count();
    const ms = Math.min(Math.round(watch.counted), MAX_MS);
    watch.counted = 0;
    return ms;
  };
}
