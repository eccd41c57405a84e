import picocolors from 'picocolors';
import { interruptible } from './interrupt.js';
import { tell } from './output.js';

export interface ProgressBar {
  /** `share` runs from 0 to 1. */
  update(share: number, text: string): void;
  /** Writes a line above the bar. */
  tell(message: string): void;
  stop(): void;
}

interface ProgressOptions {
  /** For work with no time limit: off a terminal, writes a note after 5 seconds, after 10 more, and so on. */
  withNotes?: boolean;
}

const FIRST_NOTE_SECONDS = 5;
const MOST_SECONDS_BETWEEN_NOTES = 300;

export function colours(): ReturnType<typeof picocolors.createColors> {
  return picocolors.createColors(process.stdout.isTTY === true && !process.env.NO_COLOR);
}

/** A bar on standard error, which shows on a terminal only and leaves nothing behind. */
export async function startProgressBar({ withNotes }: ProgressOptions = {}): Promise<ProgressBar> {
  if (!process.stderr.isTTY) return { update: withNotes ? startNotes() : () => {}, tell, stop() {} };
  const { SingleBar, Presets } = (await import('cli-progress')).default;
  const bar = new SingleBar(
    { format: '{bar} {percentage}% {text}', barsize: 16, clearOnComplete: true, linewrap: true, forceRedraw: true },
    Presets.shades_classic,
  );
  bar.start(1000, 0, { text: '' });
  return {
    update: (share, text) => bar.update(Math.floor(1000 * share), { text }),
    tell: (message) => tell(`\r\x1b[2K${message}`),
    stop: () => bar.stop(),
  };
}

function startNotes(): ProgressBar['update'] {
  const started = performance.now();
  let dueAt = FIRST_NOTE_SECONDS;
  return (share, text) => {
    const seconds = Math.floor((performance.now() - started) / 1000);
    if (seconds < dueAt) return;
    dueAt = seconds + Math.min(seconds + FIRST_NOTE_SECONDS, MOST_SECONDS_BETWEEN_NOTES);
    tell(`note: ${Math.floor(100 * share)}% done after ${seconds} s, ${text}`);
  };
}

/** Runs long work behind a bar, with a signal that Ctrl-C aborts. */
export async function withProgress<T>(
  work: (show: ProgressBar['update'], signal: AbortSignal, tell: ProgressBar['tell']) => Promise<T>,
  options?: ProgressOptions,
): Promise<T> {
  const bar = await startProgressBar(options);
  return interruptible((signal) => work(bar.update, signal, bar.tell)).finally(bar.stop);
}
