import type { StudyProgress } from '../../entries/2048.js';
import { ENGINE } from '../../study/games/setup.js';
import { messageOf } from '../browser/wording.js';
import { withAutosave } from '../jobs/autosave.js';
import type { Run } from '../jobs/use-task.js';
import { withWorkers } from '../jobs/worker-runner.js';
import { dispatcherFrom, merged, type SavedStudy, studyFrom, studyStore } from './saved.js';
import { parseStudyQuery, type StudyRequest, studyRequest } from './settings.js';

export const STUDY = {
  store: studyStore,
  notKept: 'This browser is not keeping the figures, so save them before you reload.',
  parseQuery: parseStudyQuery,
  requestOf: studyRequest,
  resultOf: studyFrom,
  /** Resumes from the figures that are saved, and saves new ones as they come. */
  async run({ key, query, plan }: StudyRequest, run: Run<SavedStudy, StudyProgress>): Promise<void> {
    const { copies, signal, onProgress } = run;
    const before = copies.length > 0 ? copies.reduce(merged) : undefined;
    const dispatcher = dispatcherFrom(plan, before);
    const save = (underWay: boolean): Promise<void> => {
      const timing = before && dispatcher.timing().seconds === 0 ? before.timing : dispatcher.timing();
      return run.save({
        key,
        time: Date.now(),
        query,
        engine: ENGINE,
        tallies: dispatcher.tallies(),
        timing,
        underWay,
      });
    };
    const play = () => withWorkers((runner) => dispatcher.run(runner, { signal, onProgress }));
    await withAutosave(() => save(true), play).catch((error) => run.fail(`The study failed: ${messageOf(error)}.`));
    await save(false);
  },
};
