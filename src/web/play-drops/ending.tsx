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
  onUndo(): void;
  onRetry(): void;
  onNext(): void;
}

/** Announces the end of a level. That of a cleared one stays, since it is the way to the next. */
export function Ending({ round, isOwnBoard, active, onUndo, onRetry, onNext }: EndingProps) {
  const [closed, setClosed] = useState<Round>();
  const close = (): void => setClosed(round);
  useKeys(active, { escape: close });

  const { level, clicks, state } = round;
  if (outcome(state) === 'cleared') {
    const spent = `${counted(clicks.length, 'click')}, with ${counted(state.tank, 'drop')} left.`;
    return (
      <Banner title={isOwnBoard ? 'Cleared' : `Level ${level} cleared`} text={spent}>
        <Button primary onClick={onNext}>
          {isOwnBoard ? 'Play the levels' : 'Next level'}
        </Button>
        <Button onClick={onRetry}>Try it again</Button>
      </Banner>
    );
  }
  if (closed === round) return null;
  const blobs = state.board.flat().filter(Boolean).length;
  return (
    <Banner title="The tank is empty" text={`${counted(blobs, 'blob')} left.`} onClose={close}>
      <Button onClick={onUndo}>Take it back</Button>
      <Button primary onClick={onRetry}>
        Try it again
      </Button>
    </Banner>
  );
}
