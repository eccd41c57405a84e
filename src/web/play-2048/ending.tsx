import { useState } from 'preact/hooks';
import type { Playthrough } from '../../entries/2048.js';
import { useKeys } from '../browser/use-keys.js';
import { counted } from '../browser/wording.js';
import { Banner } from '../parts/banner.js';
import { Button } from '../parts/button.js';
import { openReviewOf } from '../review/navigation.js';
import type { Turns } from './use-turns.js';

interface EndingProps {
  game: Playthrough;
  turns: Turns;
  active: boolean;
  onNewGame(): void;
}

/** Announces a win or the end of the game, until it is closed. */
export function Ending({ game, turns: { winningMoves, closeWin, undo }, active, onNewGame }: EndingProps) {
  const [closed, setClosed] = useState<Playthrough>();
  const close = (): void => {
    setClosed(game);
    closeWin();
  };
  useKeys(active, { escape: close });

  const reached = `${game.settings.goal} reached`;
  if (game.lost && closed !== game) {
    const { score, moves } = game.position;
    const result = `${counted(score, 'point')} in ${counted(moves, 'move')}.`;
    return (
      <Banner
        key="lost"
        title={game.won ? reached : 'No move left'}
        text={game.won ? `No move left. ${result}` : result}
        onClose={close}
      >
        <Button onClick={undo}>Take it back</Button>
        <Button onClick={() => openReviewOf(game)}>Review</Button>
        <Button primary onClick={onNewGame}>
          Play again
        </Button>
      </Banner>
    );
  }
  if (winningMoves === undefined) return null;
  return (
    <Banner key="won" title={reached} text={`It took ${counted(winningMoves, 'move')}.`}>
      <Button onClick={onNewGame}>Play again</Button>
      <Button primary onClick={closeWin}>
        Keep going
      </Button>
    </Banner>
  );
}
