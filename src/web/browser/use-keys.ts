import { useLayoutEffect } from 'preact/hooks';

/** Held down, these would flood the history or flicker. */
const UNREPEATED = ['n', 'b', 'p'];

/** A menu keeps its keys only for someone who came to it by keyboard. A pointer leaves the focus there by accident. */
let isTabbing = false;
addEventListener('keydown', ({ key }) => {
  if (key === 'Tab') isTabbing = true;
});
addEventListener('pointerdown', () => {
  isTabbing = false;
});

/** Runs the action named by a key, in lower case, unless the key is meant for a control or for the browser. */
export function useKeys(active: boolean, actions: Record<string, () => void>): void {
  useLayoutEffect(() => {
    if (!active) return;
    const press = (event: KeyboardEvent): void => {
      // What is printed on a key comes first, then its place, as on a Cyrillic layout. Autofill sends neither.
      const names = [event.key, event.code?.replace(/^Key/, '')].map((name) => name?.toLowerCase());
      const key = names.find((name) => Object.hasOwn(actions, name));
      if (!key || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
      if (key !== 'escape' && takesKeys(event.target as Element)) return;
      event.preventDefault();
      if (!(event.repeat && UNREPEATED.includes(key))) actions[key]();
    };
    addEventListener('keydown', press);
    return () => removeEventListener('keydown', press);
  });
}

function takesKeys(control: Element): boolean {
  return control.matches('input:not([type=range]), textarea') || (isTabbing && control.matches('select'));
}
