import { duration } from '../../core/wording.js';
import type { Position } from '../../entries/2048.js';
import { Button } from '../parts/button.js';
import { Card } from '../parts/card.js';
import { Notice } from '../parts/notice.js';
import { Findings } from './findings.js';
import type { ReviewState } from './use-review.js';
import { useScrolledTo } from './use-scrolled-to.js';

interface ReviewCardProps {
  reviewing: ReviewState;
  /** What the saved report calls the game. May be empty. */
  name: string;
  /** The position that Replay shows. */
  position: Position;
  step: number;
  onStep(step: number): void;
}

const RESTARTED = 'The reload cut the review off, so it has begun again. ';

export function ReviewCard({ reviewing, ...place }: ReviewCardProps) {
  const { review, progress, fault, isRunning, isRestarted, start, stop } = reviewing;
  const row = useScrolledTo<HTMLDivElement>(isRunning);
  if (review) return <Findings key={review} {...reviewing} {...place} review={review} />;
  const left = progress?.secondsLeft === undefined ? '' : ` About ${duration(progress.secondsLeft + 1)} or more left.`;
  return (
    <Card title="Review">
      {isRunning && <progress aria-label="Progress" value={progress?.share ?? 0} />}
      <div class="beside" ref={row}>
        <p class="aside">
          {isRunning
            ? `${isRestarted ? RESTARTED : ''}Playing the game on from each tight spot.${left}`
            : 'Finds the moves that put this game at risk.'}
        </p>
        <Button
          primary={!isRunning}
          icon={isRunning ? 'stop' : 'search'}
          onClick={() => (isRunning ? stop() : start())}
        >
          {isRunning ? 'Stop' : 'Review'}
        </Button>
      </div>
      <Notice>{fault}</Notice>
    </Card>
  );
}
