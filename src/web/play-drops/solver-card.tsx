import type { Objective, Solution, SolveProgress } from '../../entries/drops.js';
import { counted } from '../browser/wording.js';
import { Button } from '../parts/button.js';
import { Card } from '../parts/card.js';
import { LabelledInput } from '../parts/inputs.js';
import { Notice } from '../parts/notice.js';
import type { Advice } from './advice.js';

interface SolverCardProps {
  advice: Advice;
  objective: Objective;
  /** The round is over. */
  disabled: boolean;
  setObjective(objective: Objective): void;
  onSolve(): void;
}

const OBJECTIVES = { clicks: 'The fewest clicks', tank: 'The most drops left' };

export function SolverCard({ advice, objective, disabled, setObjective, onSolve }: SolverCardProps) {
  const { pending, progress, solution, fault, followed, marked, purpose } = advice;
  const watching = purpose === 'watch' && marked !== undefined;
  return (
    <Card title="Solver">
      <LabelledInput
        label="Aim for"
        choices={OBJECTIVES}
        value={objective}
        onChange={(name) => setObjective(name as Objective)}
      />
      {pending || watching ? (
        <Button icon="stop" onClick={advice.stop}>
          {pending ? 'Take the best so far' : 'Stop'}
        </Button>
      ) : (
        <Button icon="play" disabled={disabled} onClick={onSolve}>
          Solve and watch
        </Button>
      )}
      <Notice>{fault}</Notice>
      {pending && <p class="aside">{searching(progress, objective)}</p>}
      {solution && (
        <>
          <p role="status">{verdict(solution)}</p>
          {/* A hint gives away one click, and no more. */}
          {purpose === 'watch' && solution.clicks.length > 0 && (
            <ol class="plan" aria-label="The clicks">
              {solution.clicks.map(([row, column], at) => (
                <li key={at} class={at < followed ? 'played' : ''} aria-current={at === followed && 'step'}>
                  row {row + 1}, column {column + 1}
                </li>
              ))}
            </ol>
          )}
          {solution.blobClicksOnly && <p class="aside">Clicks on empty cells were not tried.</p>}
          {solution.dependsOnTies && (
            <p class="aside">These clicks may fail in a game that breaks ties between drops another way.</p>
          )}
        </>
      )}
    </Card>
  );
}

function searching(progress: SolveProgress | undefined, objective: Objective): string {
  if (!progress || progress.best === null) return 'Searching…';
  const best = objective === 'clicks' ? counted(progress.best, 'click') : `${counted(progress.best, 'drop')} left`;
  return `Searching… ${best} so far; ${progress.bound} is not yet ruled out.`;
}

export function verdict({ status, clicks, tank, startTank }: Solution): string {
  if (status === 'impossible') return `A tank of ${startTank} cannot clear this field.`;
  if (status === 'unknown') return 'No way to clear this field was found in time.';
  const proof = status === 'optimal' ? 'Proved best.' : 'The best found, but not proved best.';
  return `${counted(clicks.length, 'click')}, leaving ${counted(tank, 'drop')}. ${proof}`;
}
