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
  useLayoutEffect(() => {
    void store.all().then((stored) => setEntries((remembered = []) => remembered.reduceRight(withEntry, stored)));
  }, []);
  return { entries, remember: (entry: T): void => setEntries((list = []) => withEntry(list, entry)) };
}
