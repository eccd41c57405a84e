import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { InputError } from '../../entries/2048.js';
import { useTabState } from '../browser/use-tab-state.js';
import { JobThread } from '../jobs/job-thread.js';
import type { Contents, Frame, ReplayRequest } from '../jobs/replay.js';

interface Shown {
  contents?: Contents;
  frame?: Frame;
  /** An error in the whole recording, or in one of its cases. */
  error?: unknown;
}

export type Replay = ReturnType<typeof useReplay>;

/** The step that a tab shows, and the id of the game or case that it belongs to. */
interface Place {
  id?: string;
  step: number;
}

/** Replays a recording in a worker, since both reading a file and reaching a step can take seconds. */
export function useReplay(request: ReplayRequest | undefined) {
  const [shown, setShown] = useState<Shown & { request?: ReplayRequest }>({});
  const [place, setPlace] = useTabState<Place>('tilelab-replay-step', { step: 0 });
  const [playing, setPlaying] = useState(false);
  const loader = useRef<FrameLoader | undefined>(undefined);
  const stepIn = (contents?: Contents): number => (contents?.id === place.id ? place.step : 0);

  useLayoutEffect(() => {
    setPlaying(false);
    if (!request) return setShown({});
    const own = new FrameLoader(request, stepIn, (next) => setShown({ ...next, request }));
    loader.current = own;
    return () => own.close();
  }, [request]);

  const reading = shown.request !== request;
  const advanceTo = (step: number): void => {
    if (reading) return;
    setPlace({ id: shown.contents?.id, step });
    loader.current?.goTo(step);
  };
  return {
    ...shown,
    /** True while the worker reads the recording. All that is shown stays meanwhile, so that typing causes no flicker. */
    reading,
    /** The step last asked for. Its frame may still be on the way. */
    step: stepIn(shown.contents),
    playing,
    setPlaying,
    /** For playback. Any other change of step is a `goTo`, which pauses. */
    advanceTo,
    goTo(step: number): void {
      setPlaying(false);
      advanceTo(step);
    },
  };
}

/** Fetches frames one at a time, and skips those that the slider has passed meanwhile. */
class FrameLoader {
  private readonly thread = new JobThread();
  private wanted = 0;
  private wake: (() => void) | undefined;

  constructor(
    request: ReplayRequest,
    private readonly firstStepIn: (contents: Contents) => number,
    show: (shown: Shown) => void,
  ) {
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
    this.wanted = this.firstStepIn(contents);
    for (let [before, step] = [this.wanted, this.wanted]; ; [before, step] = [step, this.wanted]) {
      show({ contents, error, frame: await this.thread.run('frame', { step, stepped: step === before + 1 }, {}) });
      while (this.wanted === step) {
        await new Promise<void>((resolve) => {
          this.wake = resolve;
        });
      }
    }
  }
}
