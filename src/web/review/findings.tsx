import { useEffect } from 'preact/hooks';
import { makeHtmlReport, type Position, type Review } from '../../entries/2048.js';
import { headline, methodText, summary } from '../../study/review/report/wording.js';
import { download } from '../browser/download.js';
import { grouped } from '../browser/wording.js';
import { Button } from '../parts/button.js';
import { Card } from '../parts/card.js';
import { BothMoves } from './both-moves.js';
import { RiskChart } from './chart.js';
import { canPlayOn, playOnFrom } from './navigation.js';
import type { ReviewState } from './use-review.js';
import { useScrolledTo } from './use-scrolled-to.js';

interface FindingsProps extends Pick<ReviewState, 'picked' | 'pick' | 'played'> {
  review: Review;
  position: Position;
  onStep(step: number): void;
}

export function Findings({ review, position, picked, pick, played, onStep }: FindingsProps) {
  const { mistakes } = review;
  const shown = mistakes.find(({ move }) => move === position.moves + 1);
  const overview = useScrolledTo<HTMLDivElement>(review);
  const detail = useScrolledTo<HTMLDivElement>(picked?.move === shown?.move && picked);
  useEffect(() => {
    if (position.moves === 0 && mistakes.length > 0) onStep(mistakes[0].move - 1);
  }, [review]);

  return (
    <Card title="Review">
      <div class="stack findings" ref={overview}>
        <p role="status">
          <strong>{headline(review)}.</strong> {summary(review).join(' ')}
        </p>
        {review.moves > 0 && <RiskChart review={review} step={position.moves} onStep={onStep} onPick={pick} />}
      </div>
      <div class="stack findings" ref={detail}>
        <div class="mistakes">
          {mistakes.map(({ move }, at) => (
            <Button
              key={move}
              primary={move === shown?.move}
              label={`Mistake ${at + 1}: move ${grouped(move)}`}
              onClick={() => pick(move)}
            >
              {at + 1}
            </Button>
          ))}
        </div>
        {shown && <BothMoves mistake={shown} review={review} />}
        <Button
          icon="play"
          disabled={!canPlayOn(position, review)}
          onClick={() => playOnFrom(position, review, played)}
        >
          Play on from here
        </Button>
      </div>
      <Button icon="save" onClick={async () => download('2048-review.html', await makeHtmlReport(review))}>
        Save HTML
      </Button>
      <details class="aside">
        <summary>How this was measured</summary>
        {methodText(review).join(' ')}
      </details>
    </Card>
  );
}
