// Creates the page's database, or brings an earlier version up to date. No other file knows the earlier layouts.
import type { IDBPObjectStore } from 'idb';
import { parseQuery } from './browser/address.js';
import { STORE_NAMES, type Upgrade } from './browser/database.js';
import { readStored, writeStored } from './browser/storage.js';
import { merged, type SavedSearch } from './design/saved.js';
import { searchKeyOf } from './design/settings.js';
import { DEFAULTS, studyRequest } from './study/settings.js';

type UpgradingStore<Name extends string> = IDBPObjectStore<unknown, string[], Name, 'versionchange'>;

export const DATABASE_VERSION = 3;
/** Up to version 1, the results of Design were in `localStorage` under this key. */
const DESIGNS_KEY = 'tilelab-designs';

export const upgradeDatabase: Upgrade = async (database, _from, _to, transaction) => {
  for (const name of STORE_NAMES.filter((store) => !database.objectStoreNames.contains(store)))
    database.createObjectStore(name, { keyPath: 'key' }).createIndex('time', 'time');
  const searches = transaction.objectStore('searches');
  await Promise.all([
    rekeyStudies(transaction.objectStore('studies')),
    importDesigns(searches).then(() => rekeySearches(searches)),
    transaction.done,
  ]);
  writeStored('localStorage', DESIGNS_KEY);
};

/** A study's key is its command, whose flags had another order in version 1. */
async function rekeyStudies(studies: UpgradingStore<'studies'>): Promise<void> {
  for (const study of await studies.getAll()) {
    try {
      const { key, query } = studyRequest(parseQuery(study.query, DEFAULTS));
      await Promise.all([studies.delete(study.key), studies.put({ ...study, key, query })]);
    } catch {
      // A damaged study stays as it is, and must not hold up the others.
    }
  }
}

/** Joins each result to its unfinished search, if it has one. The results are listed latest first, and have no time. */
async function importDesigns(searches: UpgradingStore<'searches'>): Promise<void> {
  const { format, results } = readStored('localStorage', DESIGNS_KEY);
  if (format !== 1 || !Array.isArray(results)) return;
  const now = Date.now();
  for (const [place, result] of results.entries()) {
    if (typeof result?.query !== 'string') continue;
    const { query: key, design } = result;
    const unfinished = (await searches.get(key)) ?? { tallies: new Map(), underWay: false };
    const search: SavedSearch = { ...unfinished, key, time: now - place, engine: design?.engine, design };
    await searches.put(search);
  }
}

/** In version 1 a search's key had its time limit. Searches that differ only in that become one. */
async function rekeySearches(searches: UpgradingStore<'searches'>): Promise<void> {
  for (const search of await searches.getAll()) {
    try {
      const key = searchKeyOf(search.key);
      if (key === search.key) continue;
      const joined = merged(await searches.get(key), { ...search, key, query: search.key });
      await Promise.all([searches.delete(search.key), searches.put(joined)]);
    } catch {
      // A damaged search stays as it is, and must not hold up the others.
    }
  }
}
