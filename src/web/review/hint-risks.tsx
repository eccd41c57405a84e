import type { Risks } from '../../2048/bots/risk.js';
import type { Key } from '../../entries/2048.js';
import { LEAST_COST } from '../../study/review/mistakes.js';
import { riskMeaning, riskText } from '../../study/review/report/wording.js';
import { DIRECTIONS } from '../fields/tiles.js';
import type { InputOf } from '../jobs/job-thread.js';
import { useJob } from '../jobs/use-job.js';
import { useScrolledTo } from './use-scrolled-to.js';

interface HintRisksProps {
  /** The request of the hint that is shown, if any. */
  request?: InputOf<'risks'>;
  hinted?: Key | null;
}

/** The risk of each move, in the order of the buttons above. The list is laid out at once, so nothing shifts later. */
export function HintRisks({ request, hinted }: HintRisksProps) {
  const { result: risks, fault, pending } = useJob('risks', request);
  const box = useScrolledTo<HTMLDivElement>(request);
  if (!request) return null;
  if (fault) return <p class="aside risks-note">{fault}</p>;
  return (
    <div aria-live="polite" aria-busy={pending} ref={box}>
      <ul class="risks" aria-label="Risk of each move">
        {Object.entries(DIRECTIONS).map(([key, name]) => {
          const risk = risks?.[key as Key];
          return (
            <li key={key}>
              {name}{' '}
              {typeof risk === 'number' ? <strong>{riskText(risk)}</strong> : <span>{risks ? 'blocked' : '…'}</span>}
              <i class="risk-bar" style={{ '--risk': risk ?? 0 }} />
            </li>
          );
        })}
      </ul>
      <p class="aside risks-note">
        Risk is {riskMeaning(request.settings)}.{risks && hinted && saferText(risks, hinted)}
      </p>
    </div>
  );
}

/** The hint plays for a high score, so it is not always the safest move. */
function saferText(risks: Risks, hinted: Key): string {
  const riskOf = (key: Key): number => risks[key] ?? Number.POSITIVE_INFINITY;
  const [safest] = (Object.keys(risks) as Key[]).sort((a, b) => riskOf(a) - riskOf(b));
  return riskOf(hinted) - riskOf(safest) >= LEAST_COST ? ` Moving ${DIRECTIONS[safest]} is safer than the hint.` : '';
}
