import { useLayoutEffect, useState } from 'preact/hooks';
import type { Cell } from '../../entries/drops.js';
import { useKeys } from '../browser/use-keys.js';
import { Banner } from '../parts/banner.js';
import { Button } from '../parts/button.js';
import type { Advice, Plan } from './advice.js';
import { searching, verdict } from './wording.js';

interface Steps {
  active: boolean;
  /** No chain is running. */
  still: boolean;
  onClick(cell: Cell): void;
  onUndo(): void;
}

/** How long autoplay points at a cell before it clicks. */
const POINTING_MS = 600;

/** The solver's answer, below the field. Its clicks wait to be stepped through. */
export function Stepper({ advice, ...steps }: { advice: Advice } & Steps) {
  const { purpose, objective, pending, progress, solution, plan, close } = advice;
  if (purpose !== 'plan') return null;
  if (pending && !solution) {
    return (
      <Banner key="searching" text={searching(progress, objective)}>
        <Button icon="stop" onClick={advice.hurry}>
          Take the best so far
        </Button>
      </Banner>
    );
  }
  if (!solution) return <Banner text={advice.fault ?? ''} onClose={close} />;
  return (
    <Banner key="answer" text={verdict(solution)} onClose={close}>
      {plan && <StepButtons plan={plan} {...steps} />}
    </Banner>
  );
}

function StepButtons({ plan: { clicks, played }, active, still, onClick, onUndo }: { plan: Plan } & Steps) {
  // The step that autoplay plays next. Anything else that changes the step, such as Undo, therefore stops autoplay.
  const [runsAt, setRunsAt] = useState<number>();
  const next = clicks.at(played);
  const running = runsAt === played && next !== undefined;
  useLayoutEffect(() => {
    if (!running) return setRunsAt(undefined);
    if (!active || !still) return;
    const timer = setTimeout(() => {
      setRunsAt(played + 1);
      onClick(next);
    }, POINTING_MS);
    return () => clearTimeout(timer);
  }, [running, played, active, still]);

  const toggle = (): void => setRunsAt(running || !next ? undefined : played);
  useKeys(active, { p: toggle });
  return (
    <>
      <Button icon="back" label="Previous click" shortcut="Z" disabled={played === 0} onClick={onUndo} />
      <Button primary icon="forward" disabled={!next} onClick={() => next && onClick(next)}>
        Next click
      </Button>
      <Button
        icon={running ? 'pause' : 'play'}
        label={running ? 'Pause' : 'Play the clicks'}
        shortcut="P"
        disabled={!next}
        onClick={toggle}
      />
    </>
  );
}
