import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { sum } from '../../core/lists.js';
import { textOf } from '../../core/text/encoding.js';
import { type Entry, Store } from '../browser/database.js';
import { faultOf, messageOf } from '../browser/wording.js';
import { useJob } from '../jobs/use-job.js';
import type { NamedFile } from '../jobs/worker.js';
import { audienceNamed, saveAudience } from './audiences.js';

/** The files that are open, and the audience that they gave once the fit has ended. */
export interface OpenedFiles extends Entry {
  files: NamedFile[];
  audience?: string;
}

export type Testers = ReturnType<typeof useTesters>;

const KEY = 'opened';
/** A fit holds every move in memory. */
const MAX_MEGABYTES = 20;
const PLAYER_HEAD = /^\s*\{(?=.*"classicScore")(?=.*"skill")/s;

const store = new Store<OpenedFiles>('playtests', 1, (saved) => (Array.isArray(saved.files) ? saved : undefined));

export function loadOpenedFiles(): Promise<OpenedFiles | undefined> {
  return store.get(KEY);
}

/** Fits an audience to all the files that have been opened, whenever one comes or goes. */
export function useTesters(saved: OpenedFiles | undefined) {
  const [{ files, audience: name }, setOpened] = useState<Omit<OpenedFiles, keyof Entry>>(saved ?? { files: [] });
  const [fault, setFault] = useState<string>();
  const audience = audienceNamed(name);
  const request = useMemo(() => (files.length > 0 && !audience ? { files } : undefined), [files, audience]);
  const job = useJob('fit', request, { endsWorker: true });

  const change = (next: Omit<OpenedFiles, keyof Entry>): void => {
    setOpened(next);
    setFault(undefined);
    void store.put({ key: KEY, time: Date.now(), ...next });
  };
  useLayoutEffect(() => {
    if (job.result) change({ files, audience: saveAudience(job.result.playerFile, job.result) });
  }, [job.result]);

  async function open(picked: File[]): Promise<void> {
    if (sum([...files.map(({ bytes }) => bytes.length), ...picked.map(({ size }) => size)]) > MAX_MEGABYTES * 1e6)
      return setFault(`The page fits up to ${MAX_MEGABYTES} MB of games. The command "tilelab 2048 fit" takes more.`);
    const read = await Promise.all(
      picked.map(async (file) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) })),
    );
    const player = read.find(({ bytes }) => PLAYER_HEAD.test(textOf(bytes.subarray(0, 4096))));
    if (!player) return change({ files: [...files, ...read].filter(isFirstCopy) });
    if (read.length > 1) return setFault(`${player.name} is a fitted audience. Open it alone, or open only games.`);
    setFault(faultOf(() => change({ files, audience: saveAudience(textOf(player.bytes)) })));
  }

  return {
    files,
    audience,
    job,
    fault: fault ?? job.fault,
    open(picked: File[]): void {
      if (picked.length > 0) open(picked).catch((error) => setFault(`A file cannot be read: ${messageOf(error)}`));
    },
    remove: (file: NamedFile): void => change({ files: files.filter((other) => other !== file) }),
    clear: (): void => change({ files: [] }),
  };
}

function isFirstCopy({ bytes }: NamedFile, at: number, all: NamedFile[]): boolean {
  return (
    at ===
    all.findIndex(
      (other) => other.bytes.length === bytes.length && other.bytes.every((byte, place) => byte === bytes[place]),
    )
  );
}
