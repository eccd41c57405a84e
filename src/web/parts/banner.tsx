import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { Button } from './button.js';

interface BannerProps {
  /** Only a win or the end of a game has a title. A banner with a title interrupts a screen reader. */
  title?: string;
  text: string;
  onClose?(): void;
  /** The buttons. */
  children?: ComponentChildren;
}

/** A message below a field. It neither covers the field nor takes the focus, so it catches none of the game's input. */
export function Banner({ title, text, onClose, children }: BannerProps) {
  const banner = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!document.activeElement?.matches('input, textarea')) banner.current?.scrollIntoView({ block: 'nearest' });
  }, [title]);
  useLayoutEffect(() => {
    const element = banner.current as HTMLElement;
    return () => {
      // The focus goes to the stage and not to a cell, where a second Enter would spend a drop.
      if (!element.contains(document.activeElement)) return;
      element.closest<HTMLElement>('.stage')?.focus({ preventScroll: true });
    };
  }, []);
  return (
    <div class={title ? 'banner titled' : 'banner'} ref={banner}>
      <div role={title ? 'alert' : 'status'}>
        {title && <h2>{title}</h2>}
        <p>{text}</p>
      </div>
      <div class="buttons">
        {children}
        {onClose && <Button icon="remove" label="Close this message" onClick={onClose} />}
      </div>
    </div>
  );
}
