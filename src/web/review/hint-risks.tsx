import type { Risks } from '../../2048/bots/risk.js';
import type { Key } from '../../entries/2048.js';
import { RISK_MEANING, riskText } from '../../study/report/review/wording.js';
import { LEAST_COST } from '../../study/review/mistakes.js';
import { DIRECTIONS } from '../fields/tiles.js';
import type { InputOf } from '../jobs/job-thread.js';
import { useJob } from '../jobs/use-job.js';
import { useScrolledTo } from './use-scrolled-to.js';

interface HintRisksProps {
  /** That of the hint, for as long as it is shown. */
  question?: InputOf<'risks'>;
  hinted?: Key | null;
}

/** The risk of each move, in the order of the buttons above. It takes its room at once, so that none shifts later. */
export function HintRisks({ question, hinted }: HintRisksProps) {
  const { result: risks, fault, pending } = useJob('risks', question);
  const box = useScrolledTo<HTMLDivElement>(question);
  if (!question) return null;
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
        Risk is {RISK_MEANING}.{risks && hinted && saferText(risks, hinted)}
      </p>
    </div>
  );
}

/** The hint plays for a high score, which now and then is a gamble. */
function saferText(risks: Risks, hinted: Key): string {
  const riskOf = (key: Key): number => risks[key] ?? Number.POSITIVE_INFINITY;
  const [safest] = (Object.keys(risks) as Key[]).sort((a, b) => riskOf(a) - riskOf(b));
  return riskOf(hinted) - riskOf(safest) >= LEAST_COST ? ` Moving ${DIRECTIONS[safest]} is safer than the hint.` : '';
}
