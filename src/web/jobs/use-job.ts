import { useLayoutEffect, useState } from 'preact/hooks';
import { sentenceOf } from '../browser/wording.js';
import { type InputOf, JobThread, type ProgressOf, type ResultOf } from './job-thread.js';
import type { Jobs } from './worker.js';

interface Known<Name extends keyof Jobs> {
  progress?: ProgressOf<Name>;
  result?: ResultOf<Name>;
  fault?: string;
}

/** Runs a job in a worker whenever `input` is a new object, and drops the one before. Gives what is known so far. */
export function useJob<Name extends keyof Jobs>(
  name: Name,
  input: InputOf<Name> | undefined,
): Known<Name> & { pending: boolean; hurry(): void } {
  const [thread] = useState(() => new JobThread());
  const [latest, setLatest] = useState<{ input?: InputOf<Name>; known: Known<Name> }>({ known: {} });

  useLayoutEffect(() => {
    if (!input) return;
    const dropped = new AbortController();
    const note = (known: Known<Name>): void => {
      if (!dropped.signal.aborted) setLatest({ input, known });
    };
    thread.run(name, input, { signal: dropped.signal, onProgress: (progress) => note({ progress }) }).then(
      (result) => note({ result }),
      (error) => note({ fault: sentenceOf(error) }),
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
