// From a game in play to its review in Replay, and from there to a game in play.

import { topTile } from '../../2048/rules.js';
import { SETTINGS } from '../../2048/settings.js';
import { makeSize } from '../../2048/size.js';
import { ranksOf } from '../../2048/tiles.js';
import { makeSession, type Playthrough, type Position, type Review } from '../../entries/2048.js';
import { makeAddress, makeQuery } from '../browser/address.js';
import type { InputOf } from '../jobs/job-thread.js';

type Handed = InputOf<'review'> & { name: string };

let handed: Handed | undefined;

export function openReviewOf(game: Playthrough): void {
  const { seed, spawn, newTiles } = game.settings;
  const bytes = new TextEncoder().encode(makeSession(game.session()));
  handed = { name: `2048-${seed}.in`, bytes, settings: { spawn, newTiles } };
  location.hash = makeAddress('replay', '');
}

/** The game that `openReviewOf` sent, once. */
export function takeHandedGame(): Handed | undefined {
  const game = handed;
  handed = undefined;
  return game;
}

/** The address has no seed, so it opens a game of its own and leaves every other as it is. */
export function playOnFrom({ board, score }: Position, review: Review): void {
  const fields = {
    size: makeSize(review),
    goal: topTile(board) < Number(SETTINGS.goal.usual) ? '' : 'none',
    spawn: review.spawn,
    [SETTINGS.newTiles.flag]: String(review.newTiles),
    board: Array.from(ranksOf(board), (rank) => rank.toString(36)).join(''),
    score: String(score),
  };
  location.hash = makeAddress('2048', makeQuery(fields));
}
