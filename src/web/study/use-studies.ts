import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { StudyProgress } from '../../entries/2048.js';
import { ENGINE } from '../../study/setup.js';
import { causeOf } from '../browser/wording.js';
import { withCheckpoints } from '../jobs/checkpoints.js';
import { withWorkers } from '../jobs/worker-runner.js';
import { type Kept, merged, schedulerFrom, shelf } from './kept.js';
import type { Asked } from './settings.js';

interface Studies {
  /** The latest first. Undefined until the browser's storage has been read. */
  kept?: Kept[];
  running?: { key: string; progress?: StudyProgress };
  fault?: { key: string; text: string };
  /** Carries on from what is kept of it. It stops the study before, whose figures are kept. */
  start(asked: Asked): void;
  stop(): void;
}

const NOT_KEPT = 'This browser is not keeping the figures, so save them before you reload.';

/** Runs one study at a time, and keeps the figures of each as they come. */
export function useStudies(): Studies {
  const [kept, setKept] = useState<Kept[]>();
  const [running, setRunning] = useState<Studies['running']>();
  const [fault, setFault] = useState<Studies['fault']>();
  const latest = useRef<AbortController | undefined>(undefined);
  useLayoutEffect(
    () => void shelf.all().then((stored) => setKept((own = []) => own.reduceRight(withStudy, stored))),
    [],
  );

  async function start({ key, query, plan }: Asked): Promise<void> {
    const own = new AbortController();
    latest.current?.abort();
    latest.current = own;
    setFault(undefined);
    setRunning({ key });
    // Another tab may have got further.
    const known = [await shelf.get(key), kept?.find((study) => study.key === key)].filter(
      (study) => study !== undefined,
    );
    const before = known.length > 0 ? known.reduce(merged) : undefined;
    const scheduler = schedulerFrom(plan, before);
    const keep = async (underWay: boolean): Promise<void> => {
      const timing = before && scheduler.timing().seconds === 0 ? before.timing : scheduler.timing();
      const study = { key, time: Date.now(), query, engine: ENGINE, tallies: scheduler.tallies(), timing, underWay };
      // Written before it is shown, so that a reload never goes back on a figure.
      if (!(await shelf.put(study, merged))) setFault((other) => other ?? { key, text: NOT_KEPT });
      setKept((others = []) => withStudy(others, study));
    };
    const onProgress = (progress: StudyProgress): void => {
      if (!own.signal.aborted) setRunning({ key, progress });
    };
    try {
      const play = () => withWorkers((runner) => scheduler.run(runner, { signal: own.signal, onProgress }));
      await withCheckpoints(() => keep(true), play);
    } catch (error) {
      setFault({ key, text: `The study failed: ${causeOf(error)}.` });
    }
    await keep(false);
    if (latest.current === own) setRunning(undefined);
  }

  return { kept, running, fault, start, stop: () => latest.current?.abort() };
}

function withStudy(studies: Kept[], study: Kept): Kept[] {
  return [study, ...studies.filter(({ key }) => key !== study.key)];
}
