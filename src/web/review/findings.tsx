import { useEffect, useRef } from 'preact/hooks';
import { makeHtmlReport, type Position, type Review } from '../../entries/2048.js';
import { headline, methodText, summary } from '../../study/review/report/wording.js';
import { download } from '../browser/download.js';
import { counted, grouped } from '../browser/wording.js';
import { Button } from '../parts/button.js';
import { Card } from '../parts/card.js';
import { Notice } from '../parts/notice.js';
import { BothMoves } from './both-moves.js';
import { RiskChart } from './chart.js';
import { canPlayOn, playOnFrom } from './navigation.js';
import type { ReviewState } from './use-review.js';

interface FindingsProps extends Pick<ReviewState, 'picked' | 'pick' | 'played' | 'isKept'> {
  review: Review;
  name: string;
  position: Position;
  step: number;
  onStep(step: number): void;
}

const NOT_KEPT = 'This browser is not keeping the review, so save it before you reload.';

export function Findings({ review, name, position, step, picked, pick, played, isKept, onStep }: FindingsProps) {
  const { mistakes } = review;
  const onField = mistakes.find(({ move }) => move === step + 1);
  // The last mistake stays when the field moves on, so that the chart below it does not jump.
  const latest = useRef(mistakes.at(0));
  latest.current = onField ?? latest.current;
  const shown = latest.current;

  const detail = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!picked || document.activeElement?.matches('textarea, [type=text]')) return;
    detail.current?.scrollIntoView({ block: 'nearest' });
    // The button that had the focus went with the progress bar.
    if (document.activeElement === document.body) detail.current?.focus({ preventScroll: true });
  }, [picked]);

  const save = async (): Promise<void> => {
    const stem = name.replace(/\.\w+$/, '').replaceAll(' ', '-') || '2048';
    download(`${stem}-review.html`, await makeHtmlReport(review, undefined, { name }));
  };
  return (
    <Card title="Review">
      <div class="stack findings" ref={detail} tabIndex={-1}>
        <p role="status">
          <strong>{headline(review)}.</strong> {!shown && summary(review).join(' ')}
        </p>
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
          {shown === onField ? 'Play on from here' : `Play on after ${counted(position.moves, 'move')}`}
        </Button>
      </div>
      {review.moves > 0 && <RiskChart review={review} step={step} onStep={onStep} onPick={pick} />}
      {shown && <p>{summary(review).join(' ')}</p>}
      {review.notes.map((note) => (
        <p key={note} class="warning">
          Note: {note}.
        </p>
      ))}
      <Notice>{!isKept && NOT_KEPT}</Notice>
      <Button icon="save" onClick={save}>
        Save HTML
      </Button>
      <details class="aside">
        <summary>How this was measured</summary>
        {methodText(review).join(' ')}
      </details>
    </Card>
  );
}
