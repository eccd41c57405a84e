import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { InputError } from '../../entries/2048.js';
import { JobThread } from '../jobs/job-thread.js';
import type { Choice, Contents, Frame } from '../jobs/reel.js';

interface Shown {
  contents?: Contents;
  frame?: Frame;
  /** Of the whole recording, or of one of its cases. */
  error?: unknown;
}

interface Replay extends Shown {
  /** The choice is still being read. Meanwhile what was shown stays, so that typing makes nothing flicker. */
  reading: boolean;
  /** The step last asked for. Its frame may still be on the way. */
  step: number;
  goTo(step: number): void;
}

/** Replays a choice in a worker, since both reading a file and reaching a step can take seconds. */
export function useReplay(choice: Choice | undefined): Replay {
  const [shown, setShown] = useState<Shown & { choice?: Choice }>({});
  const [step, setStep] = useState(0);
  const projector = useRef<Projector | undefined>(undefined);

  useLayoutEffect(() => {
    if (!choice) return setShown({});
    const own = new Projector(choice, (next) => setShown({ ...next, choice }));
    projector.current = own;
    return () => own.close();
  }, [choice]);
  useLayoutEffect(() => setStep(0), [shown.choice]);

  const goTo = (target: number): void => {
    setStep(target);
    projector.current?.goTo(target);
  };
  return { ...shown, reading: shown.choice !== choice, step, goTo };
}

/** Fetches frames one at a time, and skips those that the slider has passed meanwhile. */
class Projector {
  private readonly thread = new JobThread();
  private wanted = 0;
  private wake: (() => void) | undefined;

  constructor(choice: Choice, show: (shown: Shown) => void) {
    this.run(choice, show).catch((error) => show({ error }));
  }

  goTo(step: number): void {
    this.wanted = step;
    this.wake?.();
  }

  /** A closed worker never answers, so `run` goes no further. */
  close(): void {
    this.wake = undefined;
    this.thread.close();
  }

  private async run(choice: Choice, show: (shown: Shown) => void): Promise<void> {
    const contents = await this.thread.run('openReel', choice, {});
    const error = contents.fault && new InputError(contents.fault.message, contents.fault.line);
    for (let [before, step] = [0, 0]; ; [before, step] = [step, this.wanted]) {
      show({ contents, error, frame: await this.thread.run('frame', { step, stepped: step === before + 1 }, {}) });
      while (this.wanted === step) {
        await new Promise<void>((resolve) => {
          this.wake = resolve;
        });
      }
    }
  }
}
