import { renderUnicodeCompact } from 'uqr';
import { sum } from '../../core/lists.js';
import { aligned } from '../../core/report/text.js';
import { counted, grouped, printableName } from '../../core/wording.js';
import { writeStandardError } from '../../node/descriptors.js';
import type { PlaytestCount } from '../../study/playtest/node/collector.js';
import { offerText } from '../../study/playtest/wording.js';

const FIGURES = ['games', 'won', 'lost', 'unfinished', 'moves'] as const;
const REDRAW_MILLISECONDS = 500;

/** The colours are set, since a scanner needs dark on light whatever the terminal's theme. */
export function drawQrCode(url: string): string {
  return renderUnicodeCompact(url, { border: 2 }).replace(/^.*$/gm, '\x1b[97;40m$&\x1b[0m');
}

/** `counts` has the latest last. If there are more than `most`, only the latest are listed. */
export function countLines(counts: readonly PlaytestCount[], most = Infinity): string[] {
  const shown = counts
    .slice(-most)
    .map((count) => ({ ...count, text: offerText(count) }))
    .sort((a, b) => a.tester.localeCompare(b.tester) || a.text.localeCompare(b.text, 'en', { numeric: true }));
  const testers = counted(new Set(counts.map(({ tester }) => tester)).size, 'tester');
  const rows = [
    ...shown.map((count) => [printableName(count.tester), ...FIGURES.map((name) => grouped(count[name]))]),
    [`(${testers})`, ...FIGURES.map((name) => grouped(sum(counts.map((count) => count[name]))))],
  ];
  const rules = [
    'rules',
    ...shown.map(({ text }) => text),
    shown.length < counts.length ? 'all, listed or not' : 'all',
  ];
  return aligned({ headings: ['tester', ...FIGURES], rows, labels: 1 }, String).map(
    (line, at) => `${line}  ${rules[at]}`,
  );
}

/** The counts at the foot of a terminal, redrawn in place as they change. */
export class LiveCounts {
  private shown: string[] = [];
  private readonly timer = setInterval(() => this.draw(), REDRAW_MILLISECONDS);

  constructor(private readonly counts: () => PlaytestCount[]) {}

  /** Makes room for a message. The next redraw comes below it. */
  clear(): void {
    if (this.shown.length > 0) writeStandardError(Buffer.from(`\r\x1b[${this.shown.length}A\x1b[J`));
    this.shown = [];
  }

  stop(): void {
    clearInterval(this.timer);
    this.clear();
  }

  private draw(): void {
    const counts = this.counts();
    const room = Math.max(1, (process.stderr.rows || 24) - 4);
    const width = process.stderr.columns || 80;
    const whole = counts.length > 0 ? countLines(counts, room) : ['No game yet.'];
    const lines = whole.map((line) => (line.length > width ? `${line.slice(0, width - 1)}…` : line));
    if (String(lines) === String(this.shown)) return;
    this.clear();
    // Wide letters could still wrap, so that is switched off: each line must take one row to be cleared again.
    writeStandardError(Buffer.from(`\x1b[?7l${lines.join('\n')}\n\x1b[?7h`));
    this.shown = lines;
  }
}
