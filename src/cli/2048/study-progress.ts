import { duration, grouped } from '../../core/wording.js';
import type { StudyProgress } from '../../study/scheduler.js';
import { tell } from '../shell/output.js';
import { startProgressBar } from '../shell/progress.js';

export interface StudyDisplay {
  onProgress(progress: StudyProgress): void;
  onNotice(notice: string): void;
  stop(): void;
}

const FORECAST_AFTER_MILLISECONDS = 3000;
const LONG_SECONDS = 600;

/** A progress bar. Where there is no terminal to show one, a long study says once how long it will take. */
export async function startStudyDisplay(): Promise<StudyDisplay> {
  const bar = await startProgressBar();
  let forecastAt = process.stderr.isTTY ? Number.POSITIVE_INFINITY : performance.now() + FORECAST_AFTER_MILLISECONDS;
  return {
    onProgress({ gamesDone, gamesInAll, share, movesPerSecond, secondsLeft, atLeast }) {
      const rate = movesPerSecond.toLocaleString('en-US', { notation: 'compact', maximumSignificantDigits: 3 });
      const left = `${atLeast ? 'at least' : 'about'} ${duration(secondsLeft)} left`;
      bar.update(
        share,
        `${share > 0 ? `${left}, ` : ''}${rate} moves/s, ${grouped(gamesDone)} of ${grouped(gamesInAll)} games`,
      );
      if (performance.now() < forecastAt || secondsLeft < LONG_SECONDS) return;
      forecastAt = Number.POSITIVE_INFINITY;
      tell(`note: this study has ${left}; Ctrl-C prints what is known so far`);
    },
    onNotice: (notice) => bar.tell(`note: ${notice}`),
    stop: bar.stop,
  };
}
