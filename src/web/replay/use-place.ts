import { useLayoutEffect, useState } from 'preact/hooks';
import type { RuleSet } from '../../entries/drops.js';
import { readStored, writeStored } from '../browser/storage.js';
import type { LogLayout } from '../jobs/recording.js';

/** What this tab is looking at. */
export interface Place extends LogLayout {
  /** Of the recording. */
  key?: string;
  /** As the menu names it. */
  game: string;
  /** Only if they were chosen, in spite of what the recording says. */
  rules?: RuleSet;
  caseText: string;
}

const KEY = 'tilelab-replay';
const START: Place = { game: 'either', caseText: '1' };

/** A state that outlasts a reload, and that each tab has for itself. */
export function usePlace(): [Place, (change: Partial<Place>) => void] {
  const [place, setPlace] = useState<Place>(() => ({ ...START, ...readStored('sessionStorage', KEY) }));
  useLayoutEffect(() => void writeStored('sessionStorage', KEY, place), [place]);
  return [place, (change) => setPlace((before) => ({ ...before, ...change }))];
}
