// Saves the editor's text: each tab's own in `sessionStorage`, and the latest of any tab in `localStorage`.
import type { Settings } from '../../drops/settings.js';
import { canonicalQuery } from '../browser/open-game.js';
import { readStored, type StorageName, writeStored } from '../browser/storage.js';
import { GAME_OF_DROPS } from './settings.js';

const KEY = 'tilelab-board-draft';
const FORMAT = 1;
const STORAGES = ['sessionStorage', 'localStorage'] as const;
/** A longer text cannot be a board, and would take the saved games' room in `localStorage`. */
const LONGEST_SHARED = 100_000;

export interface Draft {
  text: string;
  /** Used where the text states no setting. */
  settings?: Settings;
  /** While the editor is open in this tab, the query of the game behind it. */
  openAt?: string;
}

/** Holds the draft in case the storage is full or switched off. */
let inMemory: Draft | undefined;

export function loadDraft(): Draft | undefined {
  return inMemory ?? read('sessionStorage') ?? read('localStorage');
}

/** False if a reload would lose it. */
export function saveDraft(draft: Draft): boolean {
  const isNew = draft.text !== loadDraft()?.text;
  inMemory = draft;
  if (isNew && draft.text.length <= LONGEST_SHARED) write('localStorage', { ...draft, openAt: undefined });
  return write('sessionStorage', draft);
}

/** Removes this tab's draft, but not one that another tab has saved since. */
export function dropDraft(): void {
  const text = loadDraft()?.text;
  inMemory = undefined;
  for (const storage of STORAGES) if (read(storage)?.text === text) writeStored(storage, KEY);
}

function read(storage: StorageName): Draft | undefined {
  const { format, text, settings, openAt } = readStored(storage, KEY);
  if (format !== FORMAT || typeof text !== 'string') return undefined;
  const query = typeof openAt === 'string' ? canonicalQuery(GAME_OF_DROPS, openAt) : undefined;
  return { text, settings: settings as Draft['settings'], openAt: query };
}

function write(storage: StorageName, draft: Draft): boolean {
  return writeStored(storage, KEY, { format: FORMAT, ...draft });
}
