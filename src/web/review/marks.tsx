import type { Review } from '../../entries/2048.js';
import { grouped } from '../browser/wording.js';

/** The mistakes, above the slider. They may overlap, so the keyboard and screen readers get the card's list instead. */
export function SliderMarks({ review, onPick }: { review: Review; onPick(move: number): void }) {
  return (
    <div class="slider-marks" aria-hidden="true">
      {review.mistakes.toReversed().map(({ move }) => (
        <button
          key={move}
          type="button"
          tabIndex={-1}
          title={`Mistake at move ${grouped(move)}`}
          style={{ '--at': (move - 1) / review.moves }}
          onClick={() => onPick(move)}
        />
      ))}
    </div>
  );
}
