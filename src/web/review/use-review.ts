import { useLayoutEffect, useState } from 'preact/hooks';
import type { Review, ReviewProgress } from '../../entries/2048.js';
import { sentenceOf } from '../browser/wording.js';
import { type InputOf, JobThread } from '../jobs/job-thread.js';
import type { Choice } from '../jobs/reel.js';

type Request = InputOf<'review'>;

interface Known {
  progress?: ReviewProgress & { secondsLeft?: number };
  review?: Review;
  fault?: string;
}

export interface Reviewing extends Known {
  isRunning: boolean;
  /** A new object each time that a mistake is picked. */
  picked?: { move: number };
  /** Goes to the field before that move. */
  pick(move: number): void;
  /** Without a request, it reviews the recording in view. */
  start(request?: Request): void;
  stop(): void;
}

const FORECAST_AFTER_SECONDS = 2;

/** The review of the recording in view. It ends when another takes its place. */
export function useReview(choice: Choice | undefined, goTo: (step: number) => void): Reviewing {
  const [asked, setAsked] = useState<Request>();
  const [latest, setLatest] = useState<Known & { request?: Request }>({});
  const [picked, setPicked] = useState<Reviewing['picked']>();
  const isInView = (['bytes', 'boardColumns', 'size'] as const).every((part) => asked?.[part] === choice?.[part]);
  const request = isInView ? asked : undefined;

  useLayoutEffect(() => {
    if (!request || (latest.request === request && latest.review)) return;
    // A worker for each review, since only its end is sure to free its WebAssembly memories.
    const thread = new JobThread();
    const started = performance.now();
    const onProgress = (progress: ReviewProgress): void => {
      const seconds = (performance.now() - started) / 1000;
      const isSettled = seconds >= FORECAST_AFTER_SECONDS && progress.share > 0;
      const secondsLeft = isSettled ? seconds / progress.share - seconds : undefined;
      setLatest({ request, progress: { ...progress, secondsLeft } });
    };
    thread
      .run('review', request, { onProgress })
      .then(
        (review) => setLatest({ request, review }),
        (error) => setLatest({ request, fault: sentenceOf(error) }),
      )
      .finally(() => thread.close());
    return () => thread.close();
  }, [request]);

  const known = request && latest.request === request ? latest : {};
  return {
    ...known,
    isRunning: request !== undefined && !known.review && !known.fault,
    picked,
    pick(move) {
      setPicked({ move });
      goTo(move - 1);
    },
    start: (given) => setAsked(given ?? (choice && { ...choice })),
    stop: () => setAsked(undefined),
  };
}
