import { useState } from 'preact/hooks';
import { type Key, type Playthrough, slide } from '../../entries/2048.js';
import type { Fields } from '../browser/address.js';
import type { GameInPlay } from '../browser/use-game.js';
import { isDrawn } from '../fields/drawn-size.js';
import type { Motion } from '../fields/tiles.js';

export interface Turn extends Motion {
  game: Playthrough;
  /** True if the next move comes too soon for this one to be animated. */
  instant: boolean;
}

/** The moves of the game in play, by the player or the bot. Their state is reset when another game is opened. */
export function useTurns({ fields, game, undoneMove, setGame }: GameInPlay<Fields, Playthrough>) {
  const [lastTurn, setTurn] = useState<Turn>();
  const [win, setWin] = useState<{ fields: Fields; moves: number }>();
  const [botGame, setBotGame] = useState<Fields>();

  const move = (key: Key, instant: boolean): void => {
    const played = game.play(key);
    if (!played) return;
    const movements = isDrawn(game.position.board) ? slide(game.position, key).movements : [];
    setGame(played.game);
    setTurn({ ...played, movements, instant });
    if (played.game.won && !game.won) setWin({ fields, moves: played.game.position.moves });
  };
  const play = (key: Key): void => {
    setBotGame(undefined);
    move(key, false);
  };
  return {
    /** The last move, for as long as the game that it led to is shown. */
    turn: lastTurn?.game === game ? lastTurn : undefined,
    /** The moves that a win took, until the player has seen it. */
    winningMoves: game.won && win?.fields === fields ? win.moves : undefined,
    botPlays: botGame === fields && !game.lost,
    move,
    play,
    closeWin: () => setWin(undefined),
    switchBot(on: boolean): void {
      setBotGame(on ? fields : undefined);
      if (on) setWin(undefined);
    },
    undo(): void {
      setBotGame(undefined);
      if (game.keys) setGame(game.undo());
    },
    redo(): void {
      if (undoneMove) play(undoneMove as Key);
    },
  };
}

export type Turns = ReturnType<typeof useTurns>;
