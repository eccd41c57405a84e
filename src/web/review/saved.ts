// Finished reviews, which are kept by the content of their games. docs/storage.md describes the format.
import type { Review } from '../../entries/2048.js';
import { ENGINE } from '../../study/games/setup.js';
import { type Entry, Store } from '../browser/database.js';
import { readStored, writeStored } from '../browser/storage.js';
import type { LogLayout, PlayedUnder } from '../jobs/recording.js';

/** What a review is about. */
export interface Subject {
  /** The id of the game's content. */
  id: string;
  played?: PlayedUnder;
}

export interface SavedReview extends Subject, Entry {
  engine: number;
  review: Review;
}

const CAPACITY = 100;
/** Up to version 1 of the database, a tab kept its latest review in `sessionStorage` under this key. */
const TAB_KEY = 'tilelab-review';

export const reviewStore = new Store<SavedReview>('reviews', CAPACITY, (saved) =>
  saved.engine === ENGINE && Array.isArray(saved.review?.mistakes) ? saved : undefined,
);

export function entryOf({ id, played }: Subject, review: Review): SavedReview {
  return { key: JSON.stringify([id, played]), time: Date.now(), engine: ENGINE, id, played, review };
}

/** A text does not say what its game was played under, so any review of the same moves will do for it. */
export function isAbout(subject: Subject, id?: string, played?: PlayedUnder): boolean {
  return subject.id === id && (!played || JSON.stringify(played) === JSON.stringify(subject.played));
}

/** Hands `save` the review that this tab kept of a recording before the upgrade, and forgets it once it is saved. */
export async function importTabReview(
  { key, time }: Entry,
  { boardColumns, size }: LogLayout,
  save: (review: Review) => Promise<boolean>,
): Promise<void> {
  const { identity, review } = readStored('sessionStorage', TAB_KEY);
  if (identity === JSON.stringify([key, time, boardColumns, size]) && (await save(review as Review)))
    writeStored('sessionStorage', TAB_KEY);
}
