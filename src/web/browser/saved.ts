// The saved games and the theme, under one key of `localStorage`. docs/storage.md describes the format.
import type { View } from './address.js';
import { readStored, writeStored } from './storage.js';

type Theme = 'light' | 'dark';

/** A game can be rebuilt from this and its settings. */
export interface Progress {
  /** The keys of 2048, as `'LLUR'`, or the clicks of a Ten Drops level, as `['1,2', '0,0']`. */
  moves: string | string[];
  /** In Ten Drops, the level and the tank at the level's start. */
  level?: number;
  tank?: number;
  /** A rated level's board, as `'401-230-004'`. It is saved because only a worker can make it again. */
  board?: string;
  /** In 2048, the score, so that a list of games need not replay them. */
  score?: number;
}

export interface SavedGame {
  id: string;
  view: View;
  /** The game's settings and seed, as its address has them. */
  query: string;
  /** The furthest point that the game reached. */
  progress: Progress;
  /** How many of those moves are taken back. */
  undone: number;
  /** Marks a copy of a game, made before its last few moves, or its try at a level, were taken back and replaced. */
  slip?: true;
  /** When the game was last shown, as `Date.now()`. */
  time?: number;
}

interface Saved {
  format: typeof FORMAT;
  /** index.html reads this too, before the first paint. */
  theme?: Theme;
  /** The latest first. */
  games: SavedGame[];
}

interface GameInFormat1 extends Pick<SavedGame, 'view' | 'query'> {
  progress?: { keys?: string; clicks?: number[][]; level?: number; tank?: number };
}

const KEY = 'tilelab';
const FORMAT = 2;

export function savedTheme(): Theme | undefined {
  return load()?.theme;
}

export function saveTheme(theme: Theme): void {
  update((saved) => ({ ...saved, theme }));
}

export function savedGames(view: View): SavedGame[] {
  return load()?.games.filter((game) => game.view === view) ?? [];
}

/** Replaces the games of one view. False if the storage refused. */
export function saveGames(view: View, games: SavedGame[]): boolean {
  return update((saved) => ({ ...saved, games: [...games, ...saved.games.filter((game) => game.view !== view)] }));
}

/** Reads afresh before each write, since another tab may have saved a game of its own. */
function update(change: (saved: Saved) => Saved): boolean {
  const saved = load();
  return saved !== undefined && writeStored('localStorage', KEY, change(saved));
}

/** Undefined if the storage holds the format of a later version, which is then not written either. */
function load(): Saved | undefined {
  const { format, theme, games } = readStored('localStorage', KEY);
  if (Number(format) > FORMAT) return undefined;
  const listed = Array.isArray(games) ? games.filter((game) => typeof game?.query === 'string') : [];
  return {
    format: FORMAT,
    theme: theme === 'light' || theme === 'dark' ? theme : undefined,
    games: (format === FORMAT ? listed : listed.map(fromFormat1)).filter(isSound),
  };
}

/** The id is the game's place, so that every tab gives it the same one. */
function fromFormat1({ view, query, progress }: GameInFormat1, place: number): SavedGame {
  const { keys, clicks, level, tank } = progress ?? {};
  const moves = Array.isArray(clicks) ? clicks.map(String) : (keys ?? '');
  return { id: String(place), view, query, progress: { moves, level, tank }, undone: 0 };
}

function isSound({ progress, undone }: SavedGame): boolean {
  return (typeof progress?.moves === 'string' || Array.isArray(progress?.moves)) && undone >= 0;
}
