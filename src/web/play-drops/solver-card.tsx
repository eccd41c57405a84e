import type { Objective } from '../../entries/drops.js';
import { FieldOfDrops } from '../fields/blobs.js';
import { Button } from '../parts/button.js';
import { Card } from '../parts/card.js';
import { LabelledInput } from '../parts/inputs.js';
import { Notice } from '../parts/notice.js';
import type { Advice, Plan } from './advice.js';
import { placeOf, proofOf } from './wording.js';

const OBJECTIVES = { clicks: 'The fewest clicks', tank: 'The most drops left' };

export function SolverCard({ advice, disabled, onSolve }: { advice: Advice; disabled: boolean; onSolve(): void }) {
  const { pending, solution, plan, leftPlan, purpose, fault, objective, setObjective } = advice;
  const shown = plan ?? leftPlan;
  return (
    <Card title="Solver">
      <LabelledInput
        label="Aim for"
        choices={OBJECTIVES}
        value={objective}
        onChange={(name) => setObjective(name as Objective)}
      />
      <Button icon="search" disabled={disabled || pending} onClick={onSolve}>
        Solve
      </Button>
      <Notice>{fault}</Notice>
      {shown && <PlanBesideBoard plan={shown} />}
      {leftPlan && (
        <p class="aside">The field is off this plan. It carries on once Undo or your clicks lead back to it.</p>
      )}
      {solution && purpose === 'plan' && <p class="aside">{proofOf(solution, pending)}</p>}
      {solution?.dependsOnTies && (
        <p class="aside">These clicks may fail in a game that breaks ties between drops another way.</p>
      )}
    </Card>
  );
}

/** The starting board and its clicks. They stay unchanged, so a player can follow them here or in another app. */
function PlanBesideBoard({ plan: { start, clicks, played } }: { plan: Plan }) {
  return (
    <div class="plan" style={{ '--side': start.board.length }}>
      <div role="img" aria-label="The starting board, with the clicks numbered">
        <FieldOfDrops board={start.board} burst={start.burst} plan={{ clicks, played: 0 }} />
      </div>
      <ol aria-label="The clicks">
        {clicks.map((cell, at) => (
          <li key={at} aria-current={at === played && 'step'}>
            {placeOf(cell)}
          </li>
        ))}
      </ol>
    </div>
  );
}
