// Which games are kept. Play never overwrites moves: it goes on as a game of its own, a fork, or leaves a copy.
import type { View } from './address.js';
import { type Progress, type SavedGame, savedGames, saveGames } from './saved.js';

/** Of each view, so many of the latest games stay, and of the older ones so many of the longest. */
const LATEST = 20;
const LONGEST = 20;
/** To take back no more than this and play otherwise corrects a slip, which is not worth a fork. */
const SLIP_MOVES = 3;
/** Slips are many, so their copies are counted apart and push out no game. */
const LATEST_SLIPS = 5;

/** What the storage refused. It lasts as long as the tab, so the ways back work there too. */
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

/** A board that somebody drew is work too, even before its first click. */
export function isWorthKeeping(game: SavedGame): boolean {
  return isPlayed(game) || new URLSearchParams(game.query).has('board');
}

/** Keeps it as the latest game. */
export function keep(game: SavedGame): void {
  const { id, view } = game;
  const withGame = (games: SavedGame[]): SavedGame[] =>
    thinned([{ ...game, time: Date.now() }, ...games.filter((other) => other.id !== id && isWorthKeeping(other))]);
  if (saveGames(view, withGame(keptGames(view)))) unsaved.delete(view);
  else unsaved.set(view, withGame(unsaved.get(view) ?? []));
}

function thinned(games: SavedGame[]): SavedGame[] {
  const slips = games.filter(({ slip }) => slip);
  const older = games.filter(({ slip }) => !slip).slice(LATEST);
  const dropped = [...slips.slice(LATEST_SLIPS), ...older.sort(longestFirst).slice(LONGEST)];
  return games.filter((game) => !dropped.includes(game));
}

/** Keeps the progress made in a game that this tab last saw as `seen`. After a fork, `left` is the game left whole. */
export function keepProgress(seen: SavedGame, progress: Progress): { saved: SavedGame; left?: SavedGame } {
  const next = leadsTo(progress, seen.progress)
    ? { ...seen, undone: seen.progress.moves.length - progress.moves.length }
    : { ...seen, progress, undone: 0 };
  const stored = keptGames(seen.view).find(({ id }) => id === seen.id);
  const overwrites = stored && !leadsTo(stored.progress, next.progress);
  const forks = overwrites && (seen.undone > SLIP_MOVES || !leadsTo(stored.progress, seen.progress));
  if (overwrites && !forks && seen.undone > 0) keep({ ...stored, id: newId(), undone: 0, slip: true });
  const saved = forks ? { ...next, id: newId() } : next;
  keep(saved);
  return { saved, left: forks ? stored : undefined };
}

/** Whether `later` is `earlier` with some more moves, or none. */
function leadsTo(earlier: Progress, later: Progress): boolean {
  if (earlier.level !== later.level || earlier.tank !== later.tank) return false;
  return String(later.moves.slice(0, earlier.moves.length)) === String(earlier.moves);
}

function longestFirst({ progress: one }: SavedGame, { progress: other }: SavedGame): number {
  return (other.level ?? 1) - (one.level ?? 1) || other.moves.length - one.moves.length;
}
