import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { Review, ReviewProgress } from '../../entries/2048.js';
import { readStored, writeStored } from '../browser/storage.js';
import { sentenceOf } from '../browser/wording.js';
import { type InputOf, JobThread } from '../jobs/job-thread.js';
import type { Choice } from '../jobs/reel.js';

type Request = InputOf<'review'>;

interface Known {
  progress?: ReviewProgress;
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

const KEY = 'tilelab-review';

/** The review of the recording in view. It ends when another takes its place. A reload finds it again by `identity`. */
export function useReview(choice: Choice | undefined, identity: string, goTo: (step: number) => void): Reviewing {
  const [asked, setAsked] = useState<Request>();
  const [latest, setLatest] = useState<Known & { request?: Request }>({});
  const [picked, setPicked] = useState<Reviewing['picked']>();
  const isInView = (['bytes', 'boardColumns', 'size'] as const).every((part) => asked?.[part] === choice?.[part]);
  const request = isInView ? asked : undefined;

  useLayoutEffect(() => {
    if (!request || (latest.request === request && latest.review)) return;
    // A worker for each review, since only its end is sure to free its WebAssembly memories.
    const thread = new JobThread();
    const onProgress = (progress: ReviewProgress): void => setLatest({ request, progress });
    thread
      .run('review', request, { onProgress })
      .then(
        (review) => setLatest({ request, review }),
        (error) => setLatest({ request, fault: sentenceOf(error) }),
      )
      .finally(() => thread.close());
    return () => thread.close();
  }, [request]);

  const kept = useMemo((): Known => {
    const stored = readStored('sessionStorage', KEY);
    return stored.identity === identity ? { review: stored.review as Review } : {};
  }, [identity]);
  const known = request ? (latest.request === request ? latest : {}) : kept;
  const { review } = known;
  useLayoutEffect(() => void (review && writeStored('sessionStorage', KEY, { identity, review })), [identity, review]);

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
