import { useRef } from 'preact/hooks';
import { keptGames } from '../browser/kept-games.js';
import { fieldsOf } from '../browser/open-game.js';
import type { SavedGame } from '../browser/saved.js';
import { type DropsFields, GAME_OF_DROPS, isRated, UNRATED_TANK, withRatedLevels } from './settings.js';

/** The last game of levels that was shown, and the settings for a new one. Games of a custom board do not count. */
export function useLevels(shown: SavedGame): { run?: SavedGame; fields: DropsFields } {
  const latest = useRef<SavedGame | undefined>(undefined);
  latest.current = isRun(shown) ? shown : (latest.current ?? keptGames('drops').find(isRun));
  const run = latest.current;
  const fields = run ? fieldsOf(GAME_OF_DROPS, run) : GAME_OF_DROPS.defaults;
  // Rated levels have their own tanks, so the default tank of unrated levels is not carried over.
  const tank = !isRated(fields) && fields.tank === UNRATED_TANK ? '' : fields.tank;
  return { run, fields: withRatedLevels({ ...fields, tank, seed: '' }) };
}

function isRun(game: SavedGame): boolean {
  return !fieldsOf(GAME_OF_DROPS, game).board;
}
