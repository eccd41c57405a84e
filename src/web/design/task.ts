import { type BestSoFar, type Design, type DesignProgress, design, type Runner } from '../../entries/2048.js';
import { ENGINE } from '../../study/games/setup.js';
import { isTally } from '../../study/games/tally.js';
import { messageOf } from '../browser/wording.js';
import { withAutosave } from '../jobs/autosave.js';
import type { Run } from '../jobs/use-task.js';
import { withWorkers } from '../jobs/worker-runner.js';
import { audienceNamed } from './audiences.js';
import { merged, type SavedSearch, searchStore } from './saved.js';
import { parseDesignQuery, type SearchRequest, searchRequest } from './settings.js';

export type SearchProgress = DesignProgress & { best?: BestSoFar };

export const SEARCH = {
  store: searchStore,
  notKept: 'This browser is not keeping the result, so save it before you reload.',
  parseQuery: parseDesignQuery,
  requestOf: searchRequest,
  resultOf: (saved: SavedSearch) => saved.design,
  /** Resumes from the games that are saved. If it is stopped or fails, it saves the best result so far. */
  async run({ key, query, settings }: SearchRequest, run: Run<SavedSearch, SearchProgress>): Promise<void> {
    const { copies, signal } = run;
    let latest: SearchProgress = { stage: 'searching', share: 0, games: 0 };
    const onProgress = (change: Partial<SearchProgress>) => {
      latest = { ...latest, ...change };
      run.onProgress(latest);
    };
    const onBest = (best: BestSoFar) => onProgress({ best });
    const before = copies.at(0);
    const tallies = before?.tallies ?? new Map<string, string>();
    const entry = (underWay: boolean, found?: Design) =>
      merged(before, { key, query, time: Date.now(), engine: ENGINE, design: found, tallies, underWay });
    const fail = (error: unknown) => void run.fail(`The search failed: ${messageOf(error)}.`);
    const search = (workers: Runner) =>
      design(settings, { runner: withCache(workers, tallies, fail), signal, onProgress, onBest });
    const autosave = () => searchStore.put(entry(true));
    const found = await withAutosave(autosave, () => withWorkers(search, { playerFileOf })).catch(fail);
    const isTimeUp = found?.partial && !signal.aborted;
    await run.save({ ...entry(false, found), timeLimit: isTimeUp ? settings.maxSeconds : undefined });
  },
};

function playerFileOf(bot: string): string | undefined {
  return audienceNamed(bot)?.playerFile;
}

/**
 * A seed decides which shards a search asks for, so a resumed search finds the finished ones in `tallies`. `onFailure`
 * runs before the search sees the error, so it can abort the search and get the best result so far.
 */
function withCache(runner: Runner, tallies: SavedSearch['tallies'], onFailure: (error: unknown) => void): Runner {
  const play: Runner['play'] = async (shard, options) => {
    try {
      const key = JSON.stringify(shard);
      const tally = JSON.parse(tallies.get(key) ?? 'null');
      if (isTally(tally)) return { tally, games: [], seconds: 0 };
      const result = await runner.play(shard, options);
      tallies.set(key, JSON.stringify(result.tally));
      return result;
    } catch (error) {
      if (!options.signal?.aborted) onFailure(error);
      throw error;
    }
  };
  return { ...runner, play };
}
