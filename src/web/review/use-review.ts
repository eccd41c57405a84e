import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { Review } from '../../entries/2048.js';
import type { Entry } from '../browser/database.js';
import { useEntries } from '../browser/use-entries.js';
import { useTabState } from '../browser/use-tab-state.js';
import type { ReplayRequest } from '../jobs/replay.js';
import { useJob } from '../jobs/use-job.js';
import { entryOf, importTabReview, isAbout, reviewStore, type Subject } from './saved.js';

interface InView {
  request?: ReplayRequest;
  contents?: { id?: string };
  reading: boolean;
  step: number;
  goTo(step: number): void;
}

export type ReviewState = ReturnType<typeof useReview>;

/** The review of the game in view. One that was asked for runs whenever its game is in view, until it ends. */
export function useReview({ request: inView, contents, reading, step, goTo }: InView, recording?: Entry) {
  const { entries, remember, refresh } = useEntries(reviewStore);
  const [{ asked }, change] = useTabState<{ asked?: Subject }>('tilelab-reviewing', {});
  const [askedBeforeReload] = useState(asked);
  const [picked, setPicked] = useState<{ review?: Review }>();
  const [isStarting, setIsStarting] = useState(false);
  const [isKept, setIsKept] = useState(true);

  const id = contents?.id;
  const saved = entries?.find((entry) => isAbout(entry, id, inView?.played));
  const review = saved?.review;
  const isAsked = asked !== undefined && isAbout(asked, id, inView?.played);
  const isDue = isAsked && entries !== undefined && !review;
  const request = useMemo(() => (isDue && inView ? { ...inView, played: asked.played } : undefined), [isDue, asked]);
  // Only ending a worker is sure to free its WebAssembly memories.
  const job = useJob('review', request, { endsWorker: true });

  // While a recording is being read, the game in view is still the one before, so a start waits for the new one.
  useLayoutEffect(() => {
    if (!isStarting || reading) return;
    setIsStarting(false);
    if (id) change({ asked: { id, played: inView?.played } });
  }, [isStarting, reading]);

  /** A review is saved before it is shown, so a reload never loses one that was seen. */
  const save = async (subject: Subject, found: Review): Promise<boolean> => {
    const entry = entryOf(subject, found);
    const isSaved = await reviewStore.put(entry);
    setIsKept(isSaved);
    remember(entry);
    return isSaved;
  };
  useLayoutEffect(() => void (asked && job.result && save(asked, job.result)), [job.result]);
  useLayoutEffect(() => {
    if (!id || !inView || !recording) return;
    refresh(); // Another tab may have reviewed this game.
    void importTabReview(recording, inView, (found) => save({ id, played: inView.played }, found));
  }, [id]);

  const pick = (move?: number): void => {
    setPicked({ review });
    if (move) goTo(move - 1);
  };
  const worst = review?.mistakes.at(0)?.move;
  useLayoutEffect(() => {
    if (!review) return;
    if (isAsked && !reading) {
      change({ asked: undefined });
      pick(worst);
    } else if (worst && step === 0) goTo(worst - 1);
  }, [saved?.key, isAsked && !reading]);

  return {
    progress: job.progress,
    fault: job.fault,
    isRunning: isDue && !job.fault,
    /** True if a reload cut this review off, so that it has begun again. */
    isRestarted: isDue && asked === askedBeforeReload,
    isKept,
    review,
    played: saved?.played,
    /** A new object each time that a mistake is picked, or that a review which was asked for is ready. */
    picked: picked?.review === review ? picked : undefined,
    /** Goes to the field before that move. */
    pick,
    start: () => setIsStarting(true),
    stop: () => change({ asked: undefined }),
  };
}
