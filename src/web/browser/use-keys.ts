import { useLayoutEffect } from 'preact/hooks';

/** These keys do not repeat when held down, since that would flood the history or flicker. */
const UNREPEATED = ['n', 'b', 'p'];

/** A menu gets the keys only if Tab led to it. After a click, the focus merely happens to stay there. */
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
      // A key is matched by its letter, or else by its position, for layouts such as Cyrillic. Autofill sends neither.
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
