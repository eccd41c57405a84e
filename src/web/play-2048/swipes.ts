import { useRef } from 'preact/hooks';
import type { Key } from '../../entries/2048.js';

const SHORTEST_SWIPE_PX = 24;

/** Pointer handlers that report a swipe as soon as it is long enough, once for each touch. */
export function useSwipes(onSwipe: (key: Key) => void) {
  const start = useRef<PointerEvent | undefined>(undefined);
  return {
    // The browser would take a quick swipe for a fling, and the next tap as a wish to stop it, which gives no click.
    onTouchStart: (event: TouchEvent): void => event.preventDefault(),
    onPointerDown(event: PointerEvent): void {
      start.current = event;
    },
    onPointerMove(event: PointerEvent): void {
      if (event.buttons === 0) start.current = undefined;
      if (start.current?.pointerId !== event.pointerId) return;
      const right = event.clientX - start.current.clientX;
      const down = event.clientY - start.current.clientY;
      if (Math.hypot(right, down) < SHORTEST_SWIPE_PX) return;
      start.current = undefined;
      if (Math.abs(right) > Math.abs(down)) onSwipe(right > 0 ? 'R' : 'L');
      else onSwipe(down > 0 ? 'D' : 'U');
    },
  };
}
