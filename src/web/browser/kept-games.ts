// Decides which games stay saved. No move is ever overwritten: the game forks, or a copy of it is saved first.
import type { View } from './address.js';
import { type Progress, type SavedGame, savedGames, saveGames } from './saved.js';
import { readStored, writeStored } from './storage.js';

/** Each view keeps this many of its latest games, and this many of the longest among the older ones. */
const LATEST = 20;
const LONGEST = 20;
/** A player who takes back at most this many moves is correcting a slip, so the game does not fork. */
const SLIP_MOVES = 3;
/** Slips are frequent, so their copies have a limit of their own and never push out a game. */
const LATEST_SLIPS = 5;
const PLACE_KEY = 'tilelab-place-';

/** The games that the storage refused. They stay in memory, so the player can still go back to them in this tab. */
const unsaved = new Map<View, SavedGame[]>();

/** The latest first. */
export function keptGames(view: View): SavedGame[] {
  const own = unsaved.get(view) ?? [];
  return [...own, ...savedGames(view).filter(({ id }) => !own.some((game) => game.id === id))];
}

export function willOutlastTab(view: View): boolean {
  return !unsaved.has(view);
}

export function newId(): string {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

export function isPlayed({ progress: { moves, level = 1 } }: SavedGame): boolean {
  return moves.length > 0 || level > 1;
}

/** A board that somebody drew is worth saving even before its first click. */
export function isWorthKeeping(game: SavedGame): boolean {
  return isPlayed(game) || new URLSearchParams(game.query).has('board');
}

/** Whether both are tries at one level of Ten Drops. */
export function isSameLevel(one: SavedGame, other: SavedGame): boolean {
  return one.progress.level !== undefined && one.progress.level === other.progress.level && one.query === other.query;
}

/** Saves the game as its view's latest. */
export function keep(game: SavedGame): void {
  const { id, view } = game;
  const withGame = (games: SavedGame[]): SavedGame[] =>
    pruned([{ ...game, time: Date.now() }, ...games.filter((other) => other.id !== id && isWorthKeeping(other))]);
  if (saveGames(view, withGame(keptGames(view)))) unsaved.delete(view);
  else unsaved.set(view, withGame(unsaved.get(view) ?? []));
}

function pruned(games: SavedGame[]): SavedGame[] {
  const copies = games.filter(({ slip }) => slip);
  const slips = copies.filter((copy, at) => !copies.slice(0, at).some((later) => isSameLevel(later, copy)));
  const older = games.filter(({ slip }) => !slip).slice(LATEST);
  const dropped = older.sort(longestFirst).slice(LONGEST);
  return games.filter((game) => (game.slip ? slips.slice(0, LATEST_SLIPS).includes(game) : !dropped.includes(game)));
}

/** Saves the progress of a game that this tab last saw as `seen`. If the game forks, `left` is the other branch. */
export function keepProgress(seen: SavedGame, progress: Progress): { saved: SavedGame; left?: SavedGame } {
  const next = leadsTo(progress, seen.progress)
    ? { ...seen, undone: seen.progress.moves.length - progress.moves.length }
    : { ...seen, progress, undone: 0 };
  const stored = keptGames(seen.view).find(({ id }) => id === seen.id);
  const overwrites = stored && !leadsTo(stored.progress, next.progress);
  // Another try at a level is never another game, however many clicks it takes back.
  const mostUndone = seen.progress.level === undefined ? SLIP_MOVES : Infinity;
  const forks = overwrites && (seen.undone > mostUndone || !leadsTo(stored.progress, seen.progress));
  if (overwrites && !forks && seen.undone > 0) keep({ ...stored, id: newId(), undone: 0, slip: true });
  const saved = forks ? { ...next, id: newId() } : next;
  keep(saved);
  return { saved, left: forks ? stored : undefined };
}

/** Notes the game that this tab shows. Tabs share the saved games, but each has its own place in one. */
export function keepPlace(game: SavedGame): void {
  writeStored('sessionStorage', `${PLACE_KEY}${game.view}`, game);
}

/** The saved game as this tab left it, unless another tab has played on from there. */
export function atOwnPlace(stored: SavedGame): SavedGame {
  const own = readStored('sessionStorage', `${PLACE_KEY}${stored.view}`) as unknown as SavedGame;
  if (own.id !== stored.id) return stored;
  if (leadsTo(stored.progress, own.progress)) return own;
  if (leadsTo(own.progress, stored.progress)) {
    const added = stored.progress.moves.length - own.progress.moves.length;
    return { ...stored, undone: Math.min(stored.undone, own.undone + added) };
  }
  const isBehind = own.progress.moves.length === 0 || (own.progress.level ?? 1) < (stored.progress.level ?? 1);
  return isBehind ? stored : { ...own, id: newId() };
}

/** Whether `later` is `earlier` with some more moves, or none. */
function leadsTo(earlier: Progress, later: Progress): boolean {
  if (earlier.level !== later.level || earlier.tank !== later.tank) return false;
  return String(later.moves.slice(0, earlier.moves.length)) === String(earlier.moves);
}

function longestFirst({ progress: one }: SavedGame, { progress: other }: SavedGame): number {
  return (other.level ?? 1) - (one.level ?? 1) || other.moves.length - one.moves.length;
}
