// The editor's text. A tab has its own, which no other overwrites; the last one typed also outlasts its tab.
import { readStored, type StorageName, writeStored } from '../browser/storage.js';

const KEY = 'tilelab-board-draft';
const FORMAT = 1;
const STORAGES = ['sessionStorage', 'localStorage'] as const;
/** A longer text is no board, and would take the room of the games. */
const LONGEST_SHARED = 100_000;

interface Draft {
  text: string;
  /** The query of the game over which this tab has the editor open. */
  openAt?: string;
}

/** Holds it where the storage is full or switched off. */
let inMemory: Draft | undefined;

export function loadDraft(): Draft | undefined {
  return inMemory ?? read('sessionStorage') ?? read('localStorage');
}

/** False if a reload would lose it. */
export function saveDraft(draft: Draft): boolean {
  const isNew = draft.text !== loadDraft()?.text;
  inMemory = draft;
  if (isNew && draft.text.length <= LONGEST_SHARED) write('localStorage', { text: draft.text });
  return write('sessionStorage', draft);
}

/** Leaves alone what another tab has typed since. */
export function dropDraft(): void {
  const text = loadDraft()?.text;
  inMemory = undefined;
  for (const storage of STORAGES) if (read(storage)?.text === text) writeStored(storage, KEY);
}

function read(storage: StorageName): Draft | undefined {
  const { format, text, openAt } = readStored(storage, KEY);
  return format === FORMAT && typeof text === 'string' ? ({ text, openAt } as Draft) : undefined;
}

function write(storage: StorageName, draft: Draft): boolean {
  return writeStored(storage, KEY, { format: FORMAT, ...draft });
}
