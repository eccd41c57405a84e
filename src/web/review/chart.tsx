import { useMemo, useRef } from 'preact/hooks';
import type { Review } from '../../entries/2048.js';
import { drawRiskChart } from '../../study/review/report/chart.js';
import { riskMeaning } from '../../study/review/report/wording.js';

interface RiskChartProps {
  review: Review;
  step: number;
  onStep(step: number): void;
  onPick(move: number): void;
}

/** A click goes to the mistake under it, or else to that point of the game. */
export function RiskChart({ review, step, onStep, onPick }: RiskChartProps) {
  const { title, svg } = useMemo(() => drawRiskChart(review), [review]);
  const plot = useRef<HTMLDivElement>(null);
  const follow = ({ target, clientX }: MouseEvent): void => {
    const mark = (target as Element).closest<SVGElement>('[data-move]');
    const { left, width } = (plot.current as HTMLElement).getBoundingClientRect();
    if (mark) onPick(Number(mark.dataset.move));
    else onStep(Math.round(review.moves * Math.min(1, Math.max(0, (clientX - left) / width))));
  };
  return (
    <div>
      <p class="aside">Risk is {riskMeaning(review)}.</p>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the slider and the list of mistakes do the same by keyboard */}
      <div class="risk-chart" role="img" aria-label={title} onClick={follow}>
        <div class="cursor" ref={plot} style={{ '--at': step / review.moves }} />
        <div dangerouslySetInnerHTML={{ __html: svg }} />
      </div>
    </div>
  );
}
