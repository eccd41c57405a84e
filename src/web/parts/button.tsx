import type { ComponentChildren } from 'preact';

/** Strokes on a grid of 24 by 24. */
const ICONS = {
  left: 'M19 12H5m6-6-6 6 6 6',
  right: 'M5 12h14m-6-6 6 6-6 6',
  up: 'M12 19V5m-6 6 6-6 6 6',
  down: 'M12 5v14m-6-6 6 6 6-6',
  first: 'M6 5v14M18 6l-7 6 7 6',
  back: 'm15 6-7 6 7 6',
  forward: 'm9 6 7 6-7 6',
  last: 'M18 5v14M6 6l7 6-7 6',
  play: 'M7 5v14l12-7z',
  pause: 'M8 5v14M16 5v14',
  stop: 'M6 6h12v12H6z',
  undo: 'M9 5 4 10l5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3',
  redo: 'm15 5 5 5-5 5m5-5H9a4.5 4.5 0 0 0 0 9h3',
  hint: 'M9 16v-1.5a6 6 0 1 1 6 0V16zm1 4h4',
  fresh: 'M12 5v14M5 12h14',
  remove: 'M6 6l12 12M18 6 6 18',
  search: 'm20 20-4.5-4.5M17 10.5a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0',
  edit: 'm4 20 1-5L16 4l4 4L9 19zm9.5-13.5 4 4',
  save: 'M12 4v11m-5-5 5 5 5-5M5 20h14',
  open: 'M12 16V5m-5 5 5-5 5 5M5 20h14',
  link: 'm9 15 6-6m-4-3 1-1a4.9 4.9 0 0 1 7 7l-1 1m-5 5-1 1a4.9 4.9 0 0 1-7-7l1-1',
  done: 'm5 13 4 4L19 7',
  theme: 'M20 14.5A8.5 8.5 0 1 1 9.5 4 7.5 7.5 0 0 0 20 14.5z',
};

type Icon = keyof typeof ICONS;

interface ButtonProps {
  icon?: Icon;
  /** Names a button that has no text. */
  label?: string;
  /** The key that does the same. */
  shortcut?: string;
  primary?: boolean;
  disabled?: boolean;
  /** Without it, the button submits its form. */
  onClick?(): void;
  children?: ComponentChildren;
}

export function Button({ icon, label, shortcut, primary, disabled, onClick, children }: ButtonProps) {
  return (
    <button
      type={onClick ? 'button' : 'submit'}
      class={primary ? 'button primary' : 'button'}
      title={label}
      aria-label={label}
      aria-keyshortcuts={shortcut}
      // Unlike `disabled`, this keeps the keyboard's focus when a button's own press switches it off.
      aria-disabled={disabled}
      onClick={(event) => (disabled ? event.preventDefault() : onClick?.())}
    >
      {icon && (
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <path d={ICONS[icon]} />
        </svg>
      )}
      {children}
    </button>
  );
}
