import type { BonusSettings, RuleSet } from '../../entries/drops.js';
import { useTabState } from '../browser/use-tab-state.js';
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

/** The choices for a recording that has just been opened. */
export const START: Selection = {
  game: 'either',
  caseText: '1',
  rules: undefined,
  bonus: undefined,
  boardColumns: undefined,
  size: undefined,
};

/** Each tab has its own selection, which survives a reload. */
export function useSelection() {
  return useTabState('tilelab-replay', START);
}
