import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { Review } from '../../entries/2048.js';
import { readStored, writeStored } from '../browser/storage.js';
import type { InputOf } from '../jobs/job-thread.js';
import type { PlayedUnder } from '../jobs/recording.js';
import type { ReplayRequest } from '../jobs/replay.js';
import { useJob } from '../jobs/use-job.js';

type Request = InputOf<'review'>;

export type ReviewState = ReturnType<typeof useReview>;

const KEY = 'tilelab-review';

/** Reviews the recording in view, and stops if another is opened. After a reload, `identity` finds the saved review. */
export function useReview(
  inView: ReplayRequest | undefined,
  played: PlayedUnder | undefined,
  identity: string,
  goTo: (step: number) => void,
) {
  const [asked, setAsked] = useState<Request>();
  const [picked, setPicked] = useState<{ move: number }>();
  const isInView = (['bytes', 'boardColumns', 'size', 'caseNumber'] as const).every(
    (part) => asked?.[part] === inView?.[part],
  );
  const request = isInView ? asked : undefined;
  // Only ending a worker is sure to free its WebAssembly memories.
  const job = useJob('review', request, { endsWorker: true });

  const kept = useMemo(() => {
    const stored = readStored('sessionStorage', KEY);
    return stored.identity === identity ? (stored.review as Review) : undefined;
  }, [identity]);
  const review = request ? job.result : kept;
  useLayoutEffect(() => void (review && writeStored('sessionStorage', KEY, { identity, review })), [identity, review]);

  return {
    ...job,
    review,
    played,
    /** A new object each time that a mistake is picked. */
    picked,
    /** Goes to the field before that move. */
    pick(move: number): void {
      setPicked({ move });
      goTo(move - 1);
    },
    /** Without a request, it reviews the recording in view. */
    start: (given?: Request) => setAsked(given ?? (inView && { ...inView, settings: played })),
    stop: () => setAsked(undefined),
  };
}
