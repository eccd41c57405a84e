import { useLayoutEffect, useState } from 'preact/hooks';
import type { Entry, Store } from './database.js';

/**
 * A store's entries, the latest first, or undefined until the store has been read. `remember` changes only this list,
 * so a view can show what the browser refused to save.
 */
export function useEntries<T extends Entry>(store: Store<T>) {
  const [entries, setEntries] = useState<T[]>();
  const withEntry = (list: T[], entry: T): T[] =>
    [entry, ...list.filter(({ key }) => key !== entry.key)].slice(0, store.capacity);
  const refresh = (): void =>
    void store
      .all()
      .then((stored) =>
        setEntries((known = []) => [...stored, ...known].sort((a, b) => a.time - b.time).reduce(withEntry, [])),
      );
  useLayoutEffect(refresh, []);
  return { entries, refresh, remember: (entry: T): void => setEntries((list = []) => withEntry(list, entry)) };
}
