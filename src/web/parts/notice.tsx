import type { ComponentChildren } from 'preact';

/** Something that went wrong. Draws nothing if there is nothing to say. */
export function Notice({ children }: { children: ComponentChildren }) {
  if (!children) return null;
  return (
    <div class="notice" role="alert">
      {children}
    </div>
  );
}
