import { duration, grouped } from '../../core/wording.js';
import type { StudyProgress } from '../../study/games/dispatcher.js';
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
  let forecastAt = performance.now() + FORECAST_AFTER_MILLISECONDS;
  return {
    onProgress(progress) {
      if (process.stderr.isTTY) return bar.update(progress.share, barText(progress));
      if (performance.now() < forecastAt || progress.secondsLeft < LONG_SECONDS) return;
      forecastAt = Number.POSITIVE_INFINITY;
      tell(`note: this study has ${timeLeft(progress)}; Ctrl-C prints what is known so far`);
    },
    onNotice: (notice) => bar.tell(`note: ${notice}`),
    stop: bar.stop,
  };
}

function barText(progress: StudyProgress): string {
  const { gamesDone, gamesInAll, share, movesPerSecond } = progress;
  const rate = movesPerSecond.toLocaleString('en-US', { notation: 'compact', maximumSignificantDigits: 3 });
  return `${share > 0 ? `${timeLeft(progress)}, ` : ''}${rate} moves/s, ${grouped(gamesDone)} of ${grouped(gamesInAll)} games`;
}

function timeLeft({ secondsLeft, atLeast }: StudyProgress): string {
  return `${atLeast ? 'at least' : 'about'} ${duration(secondsLeft)} left`;
}
