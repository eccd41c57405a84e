import { useLayoutEffect, useState } from 'preact/hooks';
import { InputError } from '../../entries/2048.js';
import { sentenceOf } from '../browser/wording.js';
import { type InputOf, JobThread, type ProgressOf, type ResultOf } from './job-thread.js';
import type { Jobs } from './worker.js';

interface JobState<Name extends keyof Jobs> {
  progress?: ProgressOf<Name>;
  result?: ResultOf<Name>;
  fault?: string;
  /** True if the worker failed, and not the job, so that another try may succeed. */
  isBroken?: boolean;
}

/** Runs a job in a worker whenever `input` is a new object, and aborts the job before. Returns the job's state. */
export function useJob<Name extends keyof Jobs>(
  name: Name,
  input: InputOf<Name> | undefined,
  { endsWorker = false } = {},
): JobState<Name> & { pending: boolean; hurry(): void } {
  const [thread] = useState(() => new JobThread());
  const [latest, setLatest] = useState<{ input?: InputOf<Name>; known: JobState<Name> }>({ known: {} });

  useLayoutEffect(() => {
    if (!input || (latest.input === input && 'result' in latest.known)) return;
    const dropped = new AbortController();
    const note = (known: JobState<Name>): void => {
      if (dropped.signal.aborted) return;
      setLatest({ input, known });
      if (endsWorker && !known.progress) thread.close();
    };
    thread.run(name, input, { signal: dropped.signal, onProgress: (progress) => note({ progress }) }).then(
      (result) => note({ result }),
      (error) => note({ fault: sentenceOf(error), isBroken: !(error instanceof InputError) }),
    );
    return () => dropped.abort();
  }, [input]);

  const known = latest.input === input ? latest.known : {};
  return {
    ...known,
    pending: input !== undefined && !('result' in known || 'fault' in known),
    hurry: () => thread.hurry(),
  };
}
