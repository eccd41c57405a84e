// Takes the player from a game to its review in Replay, and from a review to a new game.

import { parseMerge } from '../../2048/rules/merge.js';
import { topTile } from '../../2048/rules/move.js';
import { SETTINGS, usualOf, VARIANT_SETTINGS } from '../../2048/rules/settings.js';
import { makeSize } from '../../2048/rules/size.js';
import { ranksOf } from '../../2048/rules/tiles.js';
import { legalMoves, makeSession, type Playthrough, type Position, type Review } from '../../entries/2048.js';
import { makeAddress, makeQuery } from '../browser/address.js';
import { hasUndoRule, undosLeftAlong } from '../browser/undos.js';
import type { PlayedUnder, Source } from '../jobs/recording.js';

let handed: Source | undefined;

export function openReviewOf(game: Playthrough): void {
  const { seed, spawn, newTiles, startTiles, goal, goalScore, moveLimit, from } = game.settings;
  const bytes = new TextEncoder().encode(makeSession(game.session()));
  handed = {
    name: `2048-${seed}.in`,
    bytes,
    played: {
      ...{ spawn, newTiles, startTiles, goal, goalScore },
      startScore: from?.score ?? 0,
      wholeMoveLimit: moveLimit,
      undosLeft: hasUndoRule(game) ? undosLeftAlong(game) : undefined,
    },
  };
  location.hash = makeAddress('replay', '');
}

/** Returns the game that `openReviewOf` handed over, and forgets it. */
export function takeHandedGame(): Source | undefined {
  const game = handed;
  handed = undefined;
  return game;
}

export function canPlayOn(position: Position, review: Review): boolean {
  return legalMoves(position, review).length > 0 && movesLeftAt(position, review) !== 0;
}

/** The address has no seed, so it starts a new game and changes no saved one. */
export function playOnFrom(position: Position, review: Review, played?: PlayedUnder): void {
  const { board, score, moves } = position;
  // A review leaves the undos out of its rules.
  const rules = { ...review, undos: position.rules?.undos, moveLimit: played?.wholeMoveLimit ?? review.moveLimit };
  const usualGoal = topTile(board) < Number(usualOf('goal', review)) ? '' : 'none';
  const variants = VARIANT_SETTINGS.filter((name) => rules[name] && rules[name] !== SETTINGS[name].usual);
  const tiles = board.map((cells) => cells.map((tile) => Math.max(0, tile)));
  const fields = {
    size: makeSize(review),
    spawn: review.spawn,
    [SETTINGS.startTiles.flag]: String(played?.startTiles ?? ''),
    [SETTINGS.newTiles.flag]: String(review.newTiles),
    goal: played ? String(played.goal ?? 'none') : String(review.goal ?? usualGoal),
    ...Object.fromEntries(variants.map((name) => [SETTINGS[name].flag, String(rules[name])])),
    board: Array.from(ranksOf(tiles, parseMerge(review.merge ?? 'doubling')), (rank) => rank.toString(36)).join(''),
    score: String(score),
    'moves-left': String(movesLeftAt(position, review) ?? ''),
    'undos-left': String(played?.undosLeft?.[moves] ?? ''),
  };
  location.hash = makeAddress('2048', makeQuery(fields));
}

/** Undefined without a limit, which a won game has left behind too. */
function movesLeftAt({ moves }: Position, { moveLimit, wonAt }: Review): number | undefined {
  return moveLimit && moves < (wonAt ?? Infinity) ? Math.max(0, moveLimit - moves) : undefined;
}
