import type { Board, Key, Mistake, Review } from '../../entries/2048.js';
import { RISK_COLOURS } from '../../study/review/report/chart.js';
import { drawField } from '../../study/review/report/field.js';
import { reasonText } from '../../study/review/report/reasons.js';
import * as words from '../../study/review/report/wording.js';
import { grouped } from '../browser/wording.js';

/** A mistake's field, and what the move played and the better one make of it. */
export function BothMoves({ mistake, review }: { mistake: Mistake; review: Review }) {
  const { move, board, played, best, risk, bestRisk } = mistake;
  const after = (title: string, key: Key, chance: number, colour: string) => (
    <figure>
      <figcaption>
        {title}: <strong>{words.keyText(key)}</strong>
      </figcaption>
      <Picture board={words.boardAfter(board, key, review)} review={review} />
      <i class="risk-bar" style={{ '--risk': chance, '--colour': colour }} />
      <p>
        <strong>{words.riskText(chance)}</strong> risk
      </p>
    </figure>
  );
  return (
    <section class="both-moves" aria-label={`Move ${grouped(move)}`}>
      <p>
        <strong>Move {grouped(move)}.</strong> {words.mistakeText(mistake)} {reasonText(mistake, review)}
      </p>
      <figure class="before">
        <figcaption>Before</figcaption>
        <Picture board={board} review={review} />
      </figure>
      {after('Played', played, risk, RISK_COLOURS.mistake)}
      {after('Better', best, bestRisk, RISK_COLOURS.better)}
    </section>
  );
}

function Picture({ board, review }: { board: Board; review: Review }) {
  return <div dangerouslySetInnerHTML={{ __html: drawField(board, review.merge) }} />;
}
