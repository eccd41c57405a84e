import { useState } from 'preact/hooks';
import { outcome } from '../../entries/drops.js';
import { useKeys } from '../browser/use-keys.js';
import { counted } from '../browser/wording.js';
import { Banner } from '../parts/banner.js';
import { Button } from '../parts/button.js';
import type { Round } from './settings.js';

interface EndingProps {
  round: Round;
  isOwnBoard: boolean;
  active: boolean;
  undo(): void;
  restart(): void;
  goOn(): void;
}

/** Announces the end of a level. A cleared level's banner cannot be closed, since it leads to the next level. */
export function Ending({ round, isOwnBoard, active, undo, restart, goOn }: EndingProps) {
  const [closed, setClosed] = useState<Round>();
  const close = (): void => setClosed(round);
  useKeys(active, { escape: close });

  const { level, clicks, state } = round;
  if (outcome(state) === 'cleared') {
    const spent = `${counted(clicks.length, 'click')}, with ${counted(state.tank, 'drop')} left.`;
    return (
      <Banner title={isOwnBoard ? 'Cleared' : `Level ${level} cleared`} text={spent}>
        <Button primary onClick={goOn}>
          {isOwnBoard ? 'Play the levels' : 'Next level'}
        </Button>
        <Button onClick={restart}>Try it again</Button>
      </Banner>
    );
  }
  if (closed === round) return null;
  const blobs = state.board.flat().filter(Boolean).length;
  return (
    <Banner title="The tank is empty" text={`${counted(blobs, 'blob')} left.`} onClose={close}>
      <Button onClick={undo}>Take it back</Button>
      <Button primary onClick={restart}>
        Try it again
      </Button>
    </Banner>
  );
}
