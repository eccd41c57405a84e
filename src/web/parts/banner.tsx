import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** Lies over a field when its game is won or lost. The children are the ways on; the primary one borrows the focus. */
export function Banner({ title, text, children }: { title: string; text: string; children: ComponentChildren }) {
  const banner = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = banner.current as HTMLElement;
    const before = document.activeElement as HTMLElement;
    if (before.matches('input, textarea, select')) return;
    element.querySelector<HTMLElement>('.primary')?.focus({ preventScroll: true });
    return () => {
      if (element.contains(document.activeElement)) before.focus({ preventScroll: true });
    };
  }, []);
  return (
    <div class="banner" ref={banner}>
      <div role="alert">
        <h2>{title}</h2>
        <p>{text}</p>
      </div>
      <div class="buttons">{children}</div>
    </div>
  );
}
