import { useLayoutEffect, useState } from 'preact/hooks';
import type { BonusSettings, RuleSet } from '../../entries/drops.js';
import { readStored, writeStored } from '../browser/storage.js';
import type { LogLayout } from '../jobs/recording.js';

/** The recording that this tab shows, and how it is read. */
export interface Selection extends LogLayout {
  /** The recording's key in its store. */
  key?: string;
  /** A value of the "Game" menu. */
  game: string;
  /** Set only if the user chose rules, which then override those that the recording states. */
  rules?: RuleSet;
  /** As `rules`, for each setting of the bonus. */
  bonus?: BonusSettings;
  caseText: string;
}

const KEY = 'tilelab-replay';
const START: Selection = { game: 'either', caseText: '1' };

/** Each tab has its own selection, which survives a reload. */
export function useSelection(): [Selection, (change: Partial<Selection>) => void] {
  const [selection, setSelection] = useState<Selection>(() => ({ ...START, ...readStored('sessionStorage', KEY) }));
  useLayoutEffect(() => void writeStored('sessionStorage', KEY, selection), [selection]);
  return [selection, (change) => setSelection((before) => ({ ...before, ...change }))];
}
