import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Fields, ViewProps } from './address.js';
import { isWorthKeeping, keep, keepPlace, keepProgress, keptGames, willOutlastTab } from './kept-games.js';
import { type GameKind, type Opened, openAddress, openNew, openSaved } from './open-game.js';
import type { SavedGame } from './saved.js';

/** Tells the player why this game is shown, and which other game they may have wanted. */
interface Note {
  cause: 'link' | 'switch' | 'fork' | 'retry';
  /** The game that a link resumed, or the one that was left. */
  about: SavedGame;
  movesLeft: number;
}

export type GameInPlay<F extends Fields, Game> = ReturnType<typeof useGame<F, Game>>;

/** A note outlasts a few moves, since a stray key is often followed by more. */
const NOTE_MOVES = 10;
const NOT_KEPT =
  'This browser is not keeping your progress, as its storage is full, switched off or from a later version. ' +
  'What you play now lasts until a reload, unless you save it as a file.';

/** Keeps a game, the address and the browser's storage in step. */
export function useGame<F extends Fields, Game>(kind: GameKind<F, Game>, { query, visit, setQuery }: ViewProps) {
  const [opened, setOpened] = useState(() => openAddress(kind, query, visit.id));
  const [note, setNote] = useState<Note>();
  const { fields, game, saved } = opened;

  const tell = (cause: Note['cause'], about: SavedGame, movesLeft = NOTE_MOVES): void =>
    setNote({ cause, about, movesLeft });
  const show = (next: Opened<F, Game>, entry: 'new' | 'same'): void => {
    setOpened(next);
    setQuery(next.saved.query, entry, next.saved.id);
  };
  const switchTo = (next: Opened<F, Game>): void => {
    keep(next.saved);
    show(next, 'new');
    // After an unplayed game, the note still points to the last game that was played.
    if (isWorthKeeping(saved) && saved.id !== next.saved.id) tell('switch', saved);
    else if (note?.about.id === next.saved.id) setNote(undefined);
  };

  const isFirstVisit = useRef(true);
  useLayoutEffect(() => {
    const shown = { fields, game, saved };
    const next = isFirstVisit.current ? opened : openAddress(kind, query, visit.id, shown);
    if (isFirstVisit.current || next.saved !== saved) {
      keep(next.saved);
      if (next.resumed) tell('link', { ...next.saved, progress: kind.progressOf(next.game) });
      else setNote(undefined);
    }
    isFirstVisit.current = false;
    show({ ...next, fault: visit.fault ?? next.fault }, 'same');
  }, [visit]);

  useLayoutEffect(() => keepPlace(saved), [saved]);

  const setGame = (next: Game): void => {
    const kept = keepProgress(saved, kind.progressOf(next));
    setOpened({ fields, game: next, saved: kept.saved });
    setNote(note && note.movesLeft > 1 ? { ...note, movesLeft: note.movesLeft - 1 } : undefined);
    if (!kept.left) return;
    setQuery(saved.query, 'same', kept.saved.id);
    tell('fork', kept.left);
  };

  const { moves } = saved.progress;
  return {
    ...opened,
    kind,
    note,
    fault: opened.fault ?? (willOutlastTab(kind.view) ? undefined : NOT_KEPT),
    /** The move that was last taken back. To redo it is to play it. */
    undoneMove: moves[moves.length - saved.undone] as string | undefined,
    setGame,
    /** Goes back to the start of a level, within the same game. The way back is offered until the next move. */
    retry(start: Game): void {
      setGame(start);
      tell('retry', saved, 1);
    },
    /** Starts another game. Throws if the settings are bad. */
    start(given: F): Game {
      const next = openNew(kind, given);
      switchTo(next);
      return next.game;
    },
    /** Opens a saved game at its furthest point. */
    reopen(wanted: SavedGame): void {
      // Another tab may have made more moves in this game.
      const latest = keptGames(kind.view).find(({ id }) => id === wanted.id) ?? wanted;
      switchTo(openSaved(kind, { ...latest, undone: 0 }));
    },
    closeNote: () => setNote(undefined),
  };
}
