import { useRef, useState } from 'preact/hooks';
import { type DesignProgress, type DesignSettings, design, type Runner } from '../../entries/2048.js';
import { causeOf } from '../browser/wording.js';
import { withWorkers } from '../jobs/worker-runner.js';
import { type Kept, loadKept, saveKept, withResult } from './kept.js';
import { carryingOn } from './played.js';

interface Search {
  /** The latest first. */
  results: Kept[];
  running?: { query: string; progress?: DesignProgress };
  fault?: { query: string; text: string };
  /** Carries on from any games that it has played. It stops the search before, whose best so far is kept. */
  start(query: string, settings: DesignSettings): void;
  stop(): void;
}

const NOT_KEPT = 'This browser is not keeping the result, so save it before you reload.';

/** Runs one search at a time, and keeps each result under the query of its address. */
export function useSearch(): Search {
  const [results, setResults] = useState(loadKept);
  const [running, setRunning] = useState<Search['running']>();
  const [fault, setFault] = useState<Search['fault']>();
  const latest = useRef<AbortController | undefined>(undefined);

  async function start(query: string, settings: DesignSettings): Promise<void> {
    const own = new AbortController();
    latest.current?.abort();
    latest.current = own;
    setFault(undefined);
    setRunning({ query });
    const onProgress = (progress: DesignProgress): void => {
      if (!own.signal.aborted) setRunning({ query, progress });
    };
    const fail = (error: unknown): void => {
      setFault({ query, text: `The search failed: ${causeOf(error)}.` });
      own.abort();
    };
    const search = (runner: Runner) =>
      design(settings, { runner: telling(fail, runner), signal: own.signal, onProgress });
    try {
      const found = await withWorkers((runner) => carryingOn(query, runner, search));
      setResults((before) => withResult(before, { query, design: found }));
      if (!saveKept({ query, design: found })) setFault({ query, text: NOT_KEPT });
    } catch (error) {
      fail(error);
    }
    if (latest.current === own) setRunning(undefined);
  }

  return { results, running, fault, start, stop: () => latest.current?.abort() };
}

/** Tells of a shard that failed before the search hears of it, so that it can be stopped and give its best so far. */
function telling(onFailure: (error: unknown) => void, runner: Runner): Runner {
  const play: Runner['play'] = (shard, options) =>
    runner.play(shard, options).catch((error) => {
      if (!options.signal?.aborted) onFailure(error);
      throw error;
    });
  return { ...runner, play };
}
