// Whether a field that follows a game under the same id belongs to it, or begins another.

import { EMPTY } from '../../rules/tiles.js';
import { isSameField, type LoggedField, movesAmong } from './fields.js';
import type { Layout } from './layout.js';
import { isOneShape, type LoggedGame, looksLikeStart, movesBackTo, ranksIn, smallTilesOn } from './logged-game.js';

export interface Verdict {
  isNew: boolean;
  /** The field looks like a start and stood earlier in the game, so it may be either. */
  isDoubtful?: boolean;
}

/** A return to a starting field from further away than this is unusual for an undo. */
const DEEPEST_UNDO = 3;
/** A log that leaves out its starting fields begins each game with up to so many more tiles. */
const FIRST_NEW_TILES = 4;

/** `opensList` says that the field is the first in a list of JSON. */
export function beginsNewGame(
  game: LoggedGame<unknown>,
  field: LoggedField,
  { ids, notation }: Layout,
  opensList: boolean,
): Verdict {
  const { last, entries } = game;
  if (!last) return { isNew: false };
  if (!isOneShape(last, field)) return { isNew: opensList || looksLikeStart(field.ranks) };
  if ((field.sum > last.sum && entries.length > 1 && !opensList) || isSameField(last, field)) return { isNew: false };

  const leadsTo = (from: LoggedField, to: LoggedField): boolean => movesAmong([[from, to]], notation).moves > 0;
  const firstTiles = smallTilesOn(ranksIn(entries[0]));
  const startTiles = firstTiles < Infinity ? Math.max(2, firstTiles) : 2;
  const isStart = smallTilesOn(field.ranks) <= startTiles;
  if (opensList && (isStart || !ids.game)) return { isNew: isStart || !leadsTo(last, field) };
  if (field.sum > last.sum) return { isNew: isStart && !ids.game && !leadsTo(last, field) };

  const depth = movesBackTo(game, field);
  if (depth > 0) {
    const isFull = !last.ranks.includes(EMPTY);
    const isNew = isStart && (ids.game ? isFull && depth > DEEPEST_UNDO : depth > (isFull ? 1 : DEEPEST_UNDO));
    return { isNew, isDoubtful: isStart && depth > DEEPEST_UNDO === Boolean(ids.game) };
  }
  const isEarly = 2 * field.sum < last.sum && smallTilesOn(field.ranks, 3) <= startTiles + FIRST_NEW_TILES;
  const runsBackward = (entries.at(-2)?.sum ?? 0) > last.sum && leadsTo(field, last);
  return { isNew: (isStart || isEarly) && !runsBackward && !leadsTo(last, field) };
}
