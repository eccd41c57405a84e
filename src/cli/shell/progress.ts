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

export function colours(): ReturnType<typeof picocolors.createColors> {
  return picocolors.createColors(process.stdout.isTTY === true && !process.env.NO_COLOR);
}

/** A bar on standard error, which shows on a terminal only and leaves nothing behind. */
export async function startProgressBar(): Promise<ProgressBar> {
  if (!process.stderr.isTTY) return { update() {}, tell, stop() {} };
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

/** Runs long work behind a bar, with a signal that Ctrl-C aborts. */
export async function withProgress<T>(
  work: (show: ProgressBar['update'], signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const bar = await startProgressBar();
  return interruptible((signal) => work(bar.update, signal)).finally(bar.stop);
}
