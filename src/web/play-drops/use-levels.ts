import { useRef } from 'preact/hooks';
import { keptGames } from '../browser/kept-games.js';
import { fieldsOf } from '../browser/open-game.js';
import type { SavedGame } from '../browser/saved.js';
import { type DropsFields, GAME_OF_DROPS } from './settings.js';

/** The run of levels that was last shown, and its settings. A board of one's own has others, which end with it. */
export function useLevels(shown: SavedGame): { run?: SavedGame; fields: DropsFields } {
  const latest = useRef<SavedGame | undefined>(undefined);
  latest.current = isRun(shown) ? shown : (latest.current ?? keptGames('drops').find(isRun));
  const run = latest.current;
  return { run, fields: { ...(run ? fieldsOf(GAME_OF_DROPS, run) : GAME_OF_DROPS.defaults), seed: '' } };
}

function isRun(game: SavedGame): boolean {
  return !fieldsOf(GAME_OF_DROPS, game).board;
}
