import { useLayoutEffect, useState } from 'preact/hooks';
import { completed, type Fields, makeQuery, parseQuery, type View, type ViewProps } from './address.js';
import { savedGames, saveGame } from './saved.js';
import { causeOf } from './wording.js';

/** How one view's games are made from settings, and saved. */
export interface GameKind<F extends Fields, Game> {
  view: View;
  defaults: F;
  /** Throws if the settings are bad, or if the progress does not fit them. */
  open(fields: F, progress?: unknown): Game;
  progressOf(game: Game): unknown;
}

interface Opened<F, Game> {
  fields: F;
  game: Game;
  fault?: string;
}

interface GameInPlay<F, Game> extends Opened<F, Game> {
  setGame(game: Game): void;
  /** Starts from the beginning, at a new address. Throws if the settings are bad. */
  start(fields: F): Game;
}

const NOT_KEPT = 'This browser is not keeping your progress, so a reload will start the game again.';

/** Keeps a game, the address and the browser's storage in step. */
export function useGame<F extends Fields, Game>(
  kind: GameKind<F, Game>,
  { query, setQuery }: ViewProps,
): GameInPlay<F, Game> {
  const [opened, setOpened] = useState(() => openAddress(kind, query));
  const [kept, setKept] = useState(true);
  const ownQuery = makeQuery(opened.fields);

  useLayoutEffect(() => {
    if (query === ownQuery) return;
    const next = openAddress(kind, query);
    setOpened(next);
    setQuery(makeQuery(next.fields), 'same');
  }, [query]);
  useLayoutEffect(() => {
    if (query === ownQuery) setKept(saveGame({ view: kind.view, query, progress: kind.progressOf(opened.game) }));
  }, [opened, query]);

  return {
    ...opened,
    fault: opened.fault ?? (kept ? undefined : NOT_KEPT),
    setGame: (game) => setOpened({ fields: opened.fields, game }),
    start(given) {
      const fields = completed(given, kind.defaults);
      const game = kind.open(fields);
      setOpened({ fields, game });
      setQuery(makeQuery(fields), 'new');
      return game;
    },
  };
}

/** An empty query means the latest game, and so does one that cannot be used. */
function openAddress<F extends Fields, Game>(kind: GameKind<F, Game>, query: string): Opened<F, Game> {
  try {
    return query ? resume(kind, query) : resumeLatest(kind);
  } catch (error) {
    return { ...resumeLatest(kind), fault: `This address cannot be used: ${causeOf(error)}.` };
  }
}

function resumeLatest<F extends Fields, Game>(kind: GameKind<F, Game>): Opened<F, Game> {
  try {
    return resume(kind, savedGames(kind.view)[0]?.query ?? '');
  } catch (error) {
    return { ...resume(kind, ''), fault: damaged(error) };
  }
}

function resume<F extends Fields, Game>(kind: GameKind<F, Game>, query: string): Opened<F, Game> {
  const fields = completed(parseQuery(query, kind.defaults), kind.defaults);
  const fresh = kind.open(fields);
  // A game that was saved before a setting existed has its default.
  const filledIn = (stored: string): string =>
    makeQuery({ ...kind.defaults, ...Object.fromEntries(new URLSearchParams(stored)) });
  const saved = savedGames(kind.view).find((game) => filledIn(game.query) === makeQuery(fields));
  try {
    return { fields, game: saved ? kind.open(fields, saved.progress) : fresh };
  } catch (error) {
    return { fields, game: fresh, fault: damaged(error) };
  }
}

function damaged(error: unknown): string {
  return `The saved game is damaged (${causeOf(error)}), so it starts again.`;
}
