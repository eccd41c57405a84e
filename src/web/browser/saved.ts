// What the page keeps in the browser, under one key. docs/page.md describes the format.
import type { View } from './address.js';

export type Theme = 'light' | 'dark';

interface SavedGame {
  view: View;
  /** The game's settings and seed, as its address has them. */
  query: string;
  progress: unknown;
}

interface Saved {
  format: typeof FORMAT;
  theme?: Theme;
  /** The latest first. Several are kept, so that following a link to one game does not end another. */
  games: SavedGame[];
}

const KEY = 'tilelab';
const FORMAT = 1;
const GAMES_PER_VIEW = 10;

export function savedTheme(): Theme | undefined {
  const theme = load()?.theme;
  return theme === 'light' || theme === 'dark' ? theme : undefined;
}

export function saveTheme(theme: Theme): void {
  update((saved) => ({ ...saved, theme }));
}

export function savedGames(view: View): SavedGame[] {
  return load()?.games.filter((game) => game.view === view) ?? [];
}

/** False if the game could not be kept. */
export function saveGame(game: SavedGame): boolean {
  return update((saved) => {
    const siblings = saved.games.filter(({ view, query }) => view === game.view && query !== game.query);
    const others = saved.games.filter(({ view }) => view !== game.view);
    return { ...saved, games: [game, ...siblings.slice(0, GAMES_PER_VIEW - 1), ...others] };
  });
}

/** Reads afresh before each write, since another tab may have saved a game of its own. */
function update(change: (saved: Saved) => Saved): boolean {
  const saved = load();
  try {
    if (saved) localStorage.setItem(KEY, JSON.stringify(change(saved)));
    return saved !== undefined;
  } catch {
    return false; // the storage is full
  }
}

/** Undefined if nothing may be written: storage is switched off, or holds the format of a later version. */
function load(): Saved | undefined {
  let found: Partial<Saved> | null = null;
  try {
    found = JSON.parse(localStorage.getItem(KEY) ?? 'null');
  } catch (error) {
    if (!(error instanceof SyntaxError)) return undefined;
  }
  if (Number(found?.format) > FORMAT) return undefined;
  const games = Array.isArray(found?.games) ? found.games.filter((game) => typeof game?.query === 'string') : [];
  return { format: FORMAT, theme: found?.theme, games };
}
