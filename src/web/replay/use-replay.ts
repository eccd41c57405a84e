import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { InputError } from '../../entries/2048.js';
import { JobThread } from '../jobs/job-thread.js';
import type { Contents, Frame, ReplayRequest } from '../jobs/replay.js';

interface Shown {
  contents?: Contents;
  frame?: Frame;
  /** An error in the whole recording, or in one of its cases. */
  error?: unknown;
}

interface Replay extends Shown {
  /** True while the worker reads the recording. The old frame stays meanwhile, so that typing causes no flicker. */
  reading: boolean;
  /** The step last asked for. Its frame may still be on the way. */
  step: number;
  goTo(step: number): void;
}

/** Replays a recording in a worker, since both reading a file and reaching a step can take seconds. */
export function useReplay(request: ReplayRequest | undefined): Replay {
  const [shown, setShown] = useState<Shown & { request?: ReplayRequest }>({});
  const [step, setStep] = useState(0);
  const loader = useRef<FrameLoader | undefined>(undefined);

  useLayoutEffect(() => {
    if (!request) return setShown({});
    const own = new FrameLoader(request, (next) => setShown({ ...next, request }));
    loader.current = own;
    return () => own.close();
  }, [request]);
  useLayoutEffect(() => setStep(0), [shown.request]);

  const goTo = (target: number): void => {
    setStep(target);
    loader.current?.goTo(target);
  };
  return { ...shown, reading: shown.request !== request, step, goTo };
}

/** Fetches frames one at a time, and skips those that the slider has passed meanwhile. */
class FrameLoader {
  private readonly thread = new JobThread();
  private wanted = 0;
  private wake: (() => void) | undefined;

  constructor(request: ReplayRequest, show: (shown: Shown) => void) {
    this.run(request, show).catch((error) => show({ error }));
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

  private async run(request: ReplayRequest, show: (shown: Shown) => void): Promise<void> {
    const contents = await this.thread.run('openReplay', request, {});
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
