// IndexedDB holds what is too large for `localStorage`, or would crowd the saved games out of it.
import { type IDBPDatabase, type IDBPObjectStore, type OpenDBCallbacks, openDB } from 'idb';

export interface Entry {
  key: string;
  /** When the entry was last written, in milliseconds since 1970. */
  time: number;
}

export const STORE_NAMES = ['studies', 'searches', 'recordings', 'reviews', 'audiences', 'playtests'] as const;
type StoreName = (typeof STORE_NAMES)[number];
export type Upgrade = NonNullable<OpenDBCallbacks<unknown>['upgrade']>;

/** Undefined if IndexedDB is switched off, or if a later version of the page has upgraded the database. */
let database: Promise<IDBPDatabase | undefined>;

/** The page calls this once, before it uses a store. */
export function openDatabase(version: number, upgrade: Upgrade): void {
  const blocking = async () => (await database)?.close();
  database = orUndefined(() => openDB('tilelab', version, { upgrade, blocking }));
}

/** The latest entries of one kind. Without a database, a store is empty and refuses every write. */
export class Store<T extends Entry> {
  constructor(
    private readonly name: StoreName,
    readonly capacity: number,
    /** Gives undefined for an entry that is damaged or out of date, which is then left out. */
    private readonly check: (stored: T) => T | undefined,
    /** Joins an entry with what another tab may have written under its key. */
    private readonly merge?: (stored: T, entry: T) => T,
  ) {}

  /** The latest first. */
  async all(): Promise<T[]> {
    const entries = await orUndefined(async () => (await database)?.getAllFromIndex(this.name, 'time'));
    return entries?.flatMap((entry) => this.check(entry) ?? []).reverse() ?? [];
  }

  async get(key: string): Promise<T | undefined> {
    const entry = await orUndefined(async () => (await database)?.get(this.name, key));
    return entry && this.check(entry);
  }

  /** False if the browser refused. */
  async put(entry: T): Promise<boolean> {
    const isSaved = await this.write(async (store) => {
      const found = this.merge && (await store.get(entry.key));
      const stored = found && this.check(found);
      // The commit is explicit, since the page may be about to close.
      await Promise.all([store.put((stored && this.merge?.(stored, entry)) ?? entry), store.transaction.commit()]);
    });
    void this.write(async (store) => {
      const keys = await store.index('time').getAllKeys();
      await Promise.all(keys.slice(0, -this.capacity).map((key) => store.delete(key)));
    });
    return isSaved;
  }

  private async write(change: (store: IDBPObjectStore<unknown, [StoreName], StoreName, 'readwrite'>) => Promise<void>) {
    const written = await orUndefined(async () => {
      const transaction = (await database)?.transaction(this.name, 'readwrite');
      return transaction && Promise.all([change(transaction.store), transaction.done]);
    });
    return written !== undefined;
  }
}

/** The browser refuses a request when its storage is full or switched off, and the page works on without it. */
async function orUndefined<T>(request: () => Promise<T>): Promise<T | undefined> {
  try {
    return await request();
  } catch {
    return undefined;
  }
}
