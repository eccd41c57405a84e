// JSON in the browser's two small storages, either of which may be full or switched off.

export type StorageName = 'localStorage' | 'sessionStorage';

/** Empty if there is nothing that can be read. */
export function readStored(storage: StorageName, key: string): Record<string, unknown> {
  try {
    return { ...JSON.parse(globalThis[storage].getItem(key) ?? '{}') };
  } catch {
    return {};
  }
}

export function storedKeys(storage: StorageName): string[] {
  try {
    return Object.keys(globalThis[storage]);
  } catch {
    return [];
  }
}

/** Without a value, removes the key. False if the storage refused. */
export function writeStored(storage: StorageName, key: string, value?: object): boolean {
  try {
    if (value) globalThis[storage].setItem(key, JSON.stringify(value));
    else globalThis[storage].removeItem(key);
    return true;
  } catch {
    return false;
  }
}
