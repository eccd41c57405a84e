export type Stage = 'searching' | 'screening' | 'comparing' | 'confirming' | 'charting';

export interface ReviewProgress {
  /** From 0 to 1, roughly by time. A stage that finds little to do skips ahead. */
  share: number;
  stage: Stage;
  /** For the work that is sure to come, once its pace is known. Close calls that are yet to be found add to it. */
  secondsLeft?: number;
}

const FORECAST_AFTER_SECONDS = 2;

/** Counts a run of like tasks, such as a batch of playouts, from now on. */
export class Pace {
  done = 0;
  private readonly started = performance.now();

  constructor(readonly tasks: number) {}

  /** For the rest of the tasks, and so many more. */
  secondsLeft(more: number): number | undefined {
    const seconds = (performance.now() - this.started) / 1000;
    const isSettled = seconds >= FORECAST_AFTER_SECONDS && this.done > 0;
    return isSettled ? (seconds / this.done) * (this.tasks - this.done + more) : undefined;
  }
}

/** `planned` is the most work that each stage may take. The chart's playouts are the only ones known beforehand. */
export function followStages(
  planned: Record<Stage, number>,
  chartPlayouts: number,
  onProgress?: (progress: ReviewProgress) => void,
) {
  const total = Object.values(planned).reduce((sum, work) => sum + work);
  let stage: Stage = 'searching';
  let [before, done] = [0, 0];
  const reach = (shareOfStage: number, secondsLeft?: number): void =>
    onProgress?.({ share: (before + Math.min(1, shareOfStage) * planned[stage]) / total, stage, secondsLeft });
  return {
    searched: (turns: Pace): void => reach(turns.done / turns.tasks, turns.secondsLeft(0)),
    played(work: number, batch: Pace): void {
      done += work;
      reach(done / planned[stage], batch.secondsLeft(stage === 'charting' ? 0 : chartPlayouts));
    },
    start(next: Stage): void {
      before += planned[stage];
      [stage, done] = [next, 0];
    },
  };
}
