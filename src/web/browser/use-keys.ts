import { useLayoutEffect } from 'preact/hooks';

/** Runs the action named by a key, in lower case, unless the key is meant for a control or for the browser. */
export function useKeys(active: boolean, actions: Record<string, () => void>): void {
  useLayoutEffect(() => {
    if (!active) return;
    const press = (event: KeyboardEvent): void => {
      const key = event.key?.toLowerCase(); // a browser's autofill sends key events without a key
      const inControl = (event.target as Element).matches('input:not([type=range]), textarea, select');
      if (inControl || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(actions, key)) return;
      event.preventDefault();
      actions[key]();
    };
    addEventListener('keydown', press);
    return () => removeEventListener('keydown', press);
  });
}
