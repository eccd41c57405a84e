import { useState } from 'preact/hooks';
import { type Key, type Playthrough, slide } from '../../entries/2048.js';
import { hasUndoRule } from '../browser/undos.js';
import { isDrawn } from '../fields/drawn-size.js';
import type { Motion } from '../fields/tiles.js';

export interface Turn extends Motion {
  game: Playthrough;
  /** True if the next move comes too soon for this one to be animated. */
  instant: boolean;
}

export type Turns = ReturnType<typeof useTurns>;

/** Plays and takes back the moves of a game, wherever that is kept. Without `freeUndo`, only the rules allow an undo. */
export function useTurns(game: Playthrough, setGame: (next: Playthrough) => void, { freeUndo = true } = {}) {
  const [lastTurn, setTurn] = useState<Turn>();
  // A game has the same `settings` object through all its moves.
  const [win, setWin] = useState<Playthrough>();
  const canUndo = game.position.moves > 0 && (game.undosLeft > 0 || (freeUndo && !hasUndoRule(game)));

  return {
    game,
    /** The last move, for as long as the game that it led to is shown. */
    turn: lastTurn?.game === game ? lastTurn : undefined,
    /** The moves that a win took, until the player has seen it. */
    winningMoves: game.won && win?.settings === game.settings ? win.position.moves : undefined,
    canUndo,
    play(key: Key, instant = false): void {
      const played = game.play(key);
      if (!played) return;
      const movements = isDrawn(game.position.board) ? slide(game.position, key).movements : [];
      setGame(played.game);
      setTurn({ ...played, movements, instant });
      if (played.game.won && !game.won) setWin(played.game);
    },
    undo(): void {
      if (canUndo) setGame(game.undo());
    },
    closeWin: () => setWin(undefined),
  };
}
