import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { newId } from '../browser/kept-games.js';
import { Shelf, type Shelved } from '../browser/shelf.js';

export interface Source {
  bytes: Uint8Array;
  /** Of the file, until its text is edited. */
  name?: string;
}

export type Kept = Source & Shelved;

interface Recordings {
  /** Undefined if there is none. */
  source?: Kept;
  /** The latest first. */
  others: Kept[];
  /** False if the browser would not take the latest change. */
  isKept: boolean;
  /** Puts another recording in view, or none. The one before stays among the others. */
  load(source?: Source): void;
  /** Changes the one in view. If `isWhole`, nothing is left of it, so it stays among the others too. */
  edit(bytes: Uint8Array, isWhole: boolean): void;
}

const MOST_KEPT = 10;

const shelf = new Shelf<Kept>('recordings', MOST_KEPT, ({ bytes }) => bytes instanceof Uint8Array);

/** Keeps the latest recordings in the browser. `key` names the one in view. */
export function useRecordings(key: string | undefined, setKey: (key?: string) => void): Recordings {
  const [all, setAll] = useState<Kept[]>([]);
  const [isKept, setIsKept] = useState(true);
  /** The key of the text that is being typed here. Any other may be open in a second tab, so an edit copies it. */
  const draft = useRef<string | undefined>(undefined);
  useLayoutEffect(() => void shelf.all().then((stored) => setAll((own) => own.reduceRight(withRecording, stored))), []);

  const show = (recording: Kept): void => {
    setAll((before) => withRecording(before, recording));
    setKey(recording.key);
    void shelf.put(recording).then(setIsKept);
  };
  return {
    source: all.find((recording) => recording.key === key),
    others: all.filter((recording) => recording.key !== key && recording.bytes.length > 0),
    isKept,
    load(source) {
      draft.current = undefined;
      if (!source) return setKey(undefined);
      const same = all.find(
        ({ bytes }) => bytes.length === source.bytes.length && bytes.every((byte, at) => byte === source.bytes[at]),
      );
      show({ name: source.name, bytes: source.bytes, key: same?.key ?? newId(), time: Date.now() });
    },
    edit(bytes, isWhole) {
      if (isWhole || !draft.current) draft.current = newId();
      show({ bytes, key: draft.current, time: Date.now() });
    },
  };
}

function withRecording(all: Kept[], recording: Kept): Kept[] {
  return [recording, ...all.filter(({ key }) => key !== recording.key)].slice(0, MOST_KEPT);
}
