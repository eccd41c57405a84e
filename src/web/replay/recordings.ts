import { useRef, useState } from 'preact/hooks';
import { type Entry, Store } from '../browser/database.js';
import { newId } from '../browser/kept-games.js';
import { useEntries } from '../browser/use-entries.js';
import type { Source } from '../jobs/recording.js';

export type SavedRecording = Source & Entry;

const CAPACITY = 10;

const store = new Store<SavedRecording>('recordings', CAPACITY, (saved) =>
  saved.bytes instanceof Uint8Array ? saved : undefined,
);

/** Keeps the latest recordings in the browser. `key` names the one in view. */
export function useRecordings(key: string | undefined, setKey: (key?: string) => void) {
  const { entries: all = [], remember } = useEntries(store);
  const [isKept, setIsKept] = useState(true);
  /** The key of the text that this tab is editing. Other recordings may be open elsewhere, so an edit copies them. */
  const draft = useRef<string | undefined>(undefined);

  const show = (recording: SavedRecording): void => {
    remember(recording);
    setKey(recording.key);
    void store.put(recording).then(setIsKept);
  };
  return {
    source: all.find((recording) => recording.key === key),
    /** The latest first. */
    others: all.filter((recording) => recording.key !== key && recording.bytes.length > 0),
    /** False if the browser would not take the latest change. */
    isKept,
    /** Shows another recording, or none. The one before moves to `others`. */
    load(source?: Source) {
      draft.current = undefined;
      if (!source) return setKey(undefined);
      const same = all.find(
        ({ bytes }) => bytes.length === source.bytes.length && bytes.every((byte, at) => byte === source.bytes[at]),
      );
      const { name, bytes, played = same?.played } = source;
      show({ name, bytes, played, key: same?.key ?? newId(), time: Date.now() });
    },
    /** Edits the recording in view. If the whole text is replaced (`isWhole`), the old one moves to `others`. */
    edit(bytes: Uint8Array, isWhole: boolean): void {
      if (isWhole || !draft.current) draft.current = newId();
      show({ bytes, key: draft.current, time: Date.now() });
    },
  };
}
