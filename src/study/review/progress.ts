import { sum } from '../../core/lists.js';

type Stage = 'searching' | 'screening' | 'comparing' | 'confirming' | 'charting';

export interface ReviewProgress {
  /** From 0 to 1, roughly by time. A stage that finds little to do skips ahead. */
  share: number;
  stage: Stage;
  /** Covers only the work that is sure to come, once its speed is known. Close calls found later add to it. */
  secondsLeft?: number;
}

/** Starts to time some similar tasks, such as playouts. Call the function that it returns with how many are done. */
export type Tracker = (tasks: number, workEach: number) => (tasksDone: number) => void;

const FORECAST_AFTER_SECONDS = 2;

/** `planned` is the most work that each stage may take. The chart's playouts are the only ones known beforehand. */
export function followStages(
  planned: Record<Stage, number>,
  chartPlayouts: number,
  onProgress?: (progress: ReviewProgress) => void,
): { start(next: Stage): void; track: Tracker } {
  const total = sum(Object.values(planned));
  let stage: Stage = 'searching';
  let [before, done] = [0, 0];
  return {
    start(next) {
      before += planned[stage];
      [stage, done] = [next, 0];
    },
    track(tasks, workEach) {
      const [started, doneEarlier] = [performance.now(), done];
      const more = stage === 'searching' || stage === 'charting' ? 0 : chartPlayouts;
      return (tasksDone) => {
        done = doneEarlier + tasksDone * workEach;
        const seconds = (performance.now() - started) / 1000;
        const secondsLeft =
          seconds < FORECAST_AFTER_SECONDS ? undefined : (seconds / tasksDone) * (tasks - tasksDone + more);
        onProgress?.({
          share: (before + Math.min(1, done / planned[stage]) * planned[stage]) / total,
          stage,
          secondsLeft,
        });
      };
    },
  };
}
