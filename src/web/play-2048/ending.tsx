import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { Playthrough } from '../../entries/2048.js';
import { useKeys } from '../browser/use-keys.js';
import { counted } from '../browser/wording.js';
import { Banner } from '../parts/banner.js';
import { Button } from '../parts/button.js';
import type { Turns } from './use-turns.js';

interface EndingProps {
  turns: Turns;
  active: boolean;
  onNewGame(): void;
  /** Further buttons for a game that is over. */
  children?: ComponentChildren;
}

/** Announces a win or the end of the game, until it is closed. */
export function Ending({ turns, active, onNewGame, children }: EndingProps) {
  const { game, winningMoves, closeWin } = turns;
  const [closed, setClosed] = useState<Playthrough>();
  const close = (): void => {
    setClosed(game);
    closeWin();
  };
  useKeys(active, { escape: close });

  if (game.lost && closed !== game) {
    const { score, moves } = game.position;
    const { title, cause } = endOf(game);
    return (
      <Banner
        key="lost"
        title={title}
        text={`${cause} ${counted(score, 'point')} in ${counted(moves, 'move')}.`}
        onClose={close}
      >
        {turns.canUndo && <Button onClick={turns.undo}>Take it back</Button>}
        {children}
        <Button primary onClick={onNewGame}>
          Play again
        </Button>
      </Banner>
    );
  }
  if (winningMoves === undefined) return null;
  return (
    <Banner key="won" title={`${goalOf(game)} reached`} text={`It took ${counted(winningMoves, 'move')}.`}>
      <Button onClick={onNewGame}>Play again</Button>
      <Button primary onClick={closeWin}>
        Keep going
      </Button>
    </Banner>
  );
}

function goalOf({ settings: { goal, goalScore } }: Playthrough): string {
  return goalScore ? counted(goalScore, 'point') : String(goal ?? '');
}

function endOf(game: Playthrough): { title: string; cause: string } {
  const goal = goalOf(game);
  if (game.won) return { title: `${goal} reached`, cause: 'No move left.' };
  if (game.movesLeft !== 0) return { title: 'No move left', cause: 'No tile can slide or merge.' };
  return { title: 'Move limit reached', cause: goal ? `The goal of ${goal} was missed.` : 'Every move is spent.' };
}
