// Keeps what is too large for `localStorage`, or would crowd the games out of it. docs/page.md describes the format.

export interface Shelved {
  key: string;
  /** When it was last written, in milliseconds since 1970. */
  time: number;
}

const DATABASE = 'tilelab';
const VERSION = 1;
const STORES = ['studies', 'searches', 'recordings'] as const;

let opened: Promise<IDBDatabase> | undefined;

/** The latest few entries of one kind, in IndexedDB. Where that is switched off, it is empty and takes nothing. */
export class Shelf<Entry extends Shelved> {
  constructor(
    private readonly name: (typeof STORES)[number],
    private readonly mostKept: number,
    /** What fails this is left out. */
    private readonly isSound: (entry: Entry) => boolean,
  ) {}

  /** The latest first. */
  async all(): Promise<Entry[]> {
    const entries = await this.read<Entry[]>((store) => store.index('time').getAll());
    return entries?.filter(this.isSound).reverse() ?? [];
  }

  async get(key: string): Promise<Entry | undefined> {
    const entry = await this.read<Entry | undefined>((store) => store.get(key));
    return entry && this.isSound(entry) ? entry : undefined;
  }

  /** False if it could not be kept. `merge` joins it to what another tab may have written under its key. */
  async put(entry: Entry, merge?: (stored: Entry, entry: Entry) => Entry): Promise<boolean> {
    const isKept = await this.write(async (store) => {
      const stored = merge && (await resultOf<Entry | undefined>(store.get(entry.key)));
      store.put(stored && this.isSound(stored) ? merge(stored, entry) : entry);
      store.transaction.commit(); // at once, since the page may be about to go
    });
    void this.write(async (store) => {
      const keys = await resultOf(store.index('time').getAllKeys());
      for (const key of keys.slice(0, -this.mostKept)) store.delete(key);
    });
    return isKept;
  }

  remove(key: string): Promise<boolean> {
    return this.write(async (store) => void store.delete(key));
  }

  private async read<T>(ask: (store: IDBObjectStore) => IDBRequest): Promise<T | undefined> {
    try {
      return await resultOf<T>(ask(await this.store('readonly')));
    } catch {
      return undefined;
    }
  }

  private async write(change: (store: IDBObjectStore) => Promise<void>): Promise<boolean> {
    try {
      const store = await this.store('readwrite');
      const ended = new Promise<boolean>((resolve) => {
        store.transaction.oncomplete = () => resolve(true);
        store.transaction.onabort = () => resolve(false); // the storage is full
      });
      await change(store);
      return await ended;
    } catch {
      return false;
    }
  }

  private async store(mode: IDBTransactionMode): Promise<IDBObjectStore> {
    opened ??= open();
    return (await opened).transaction(this.name, mode).objectStore(this.name);
  }
}

/** Fails on the database of a later version, which is so left as it is. */
async function open(): Promise<IDBDatabase> {
  const request = indexedDB.open(DATABASE, VERSION);
  request.onupgradeneeded = () => {
    for (const name of STORES) request.result.createObjectStore(name, { keyPath: 'key' }).createIndex('time', 'time');
  };
  const database = await resultOf(request);
  database.onversionchange = () => database.close();
  return database;
}

function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
