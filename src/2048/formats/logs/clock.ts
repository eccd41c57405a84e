// The times of a board log, as programs and spreadsheets write them.

import { counted, quoted } from '../../../core/wording.js';
import type { Note } from '../found-game.js';

interface TimedField {
  line: number;
  time?: number;
  /** When the field before it appeared, or came back by an undo. */
  timeBefore?: number;
}

/** The names that a log may give its times. The least ambiguous comes first. */
const TIME_NAMES = ['ms', 'time_ms', 'elapsed_ms', 'seconds', 'timestamp', 'time'];
/** Seconds since 1970 lie between the first two, and milliseconds between the last two. */
const EPOCH = [1e9, 1e11, 1e14];

const DATE = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d/;
/** Thousands separated by a point or a comma, with an optional fraction after the other sign. */
const GROUPED = /^[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?$/;
/** Other thousands separators. A no-break space in Windows-1252 is decoded as U+FFFD. */
const GROUP_GAP = /(?<=\d)[ '’\ufffd](?=\d{3}\b)/g;
/** A Unix time that a spreadsheet has rounded, as in `1.70000E+12`. */
const ROUNDED = /^\d[.,]?\d{0,6}e\+?(?:09|1\d)$/i;

export function timeNameAmong(names: string[]): string | undefined {
  const isNamed = (wanted: string) => (name: string) => name.toLowerCase().split('.').at(-1) === wanted;
  return TIME_NAMES.map((wanted) => names.find(isNamed(wanted))).find(Boolean);
}

/** Reads the times at which fields appeared, and turns them into the times that moves took. */
export class Clock {
  /** The first time that was written but could not be read, and why. */
  private fault?: { line: number; cause: string };
  private readonly decimalSign: string | undefined;
  private readonly isInSeconds: boolean;

  constructor(
    private readonly name: string,
    firstTimes: unknown[],
  ) {
    this.isInSeconds = /seconds$/i.test(name);
    // `1.400` may be 1.4 or 1400. Early in a log of seconds it must be 1.4; in other units it shows nothing.
    const telling = firstTimes.map(textOf).filter((text) => this.isInSeconds || !GROUPED.test(text));
    this.decimalSign = telling.map((text) => /^\d+([.,])\d+$/.exec(text)?.[1]).find(Boolean);
  }

  /** In milliseconds. NaN if the value is not a time, or if neither its name nor its size shows its unit. */
  read(value: unknown, line: number): number {
    const ms = this.millisecondsIn(value);
    const text = Number.isNaN(ms) ? textOf(value) : '';
    if (ROUNDED.test(text))
      this.fault ??= { line, cause: `${quoted(text)} has lost its last digits, as in a spreadsheet` };
    if (text)
      this.fault ??= {
        line,
        cause: `${quoted(text)} under ${quoted(this.name)} is no time of a known unit; give a number under "ms" or "seconds"`,
      };
    return ms;
  }

  /** A move has no time if either of its fields has none, or if the clock ran backward. */
  durationsOf([first, ...later]: TimedField[]): { durations: (number | undefined)[]; notes: Note[] } {
    const falls = ({ time = NaN, timeBefore = NaN }: TimedField): boolean => time < timeBefore;
    // Times that fall more than once are not timestamps: they may be durations, or a countdown.
    const areTimestamps = later.slice(0, 15).filter(falls).length < 2;
    let latest = first.time ?? NaN;
    const durations = later.map(({ time = NaN, timeBefore = NaN }) => {
      const isKnown = areTimestamps && time >= timeBefore && !(timeBefore < latest);
      if (!(time <= latest) && !Number.isNaN(time)) latest = time;
      // To the microsecond, which drops the noise of the subtraction.
      return isKnown ? Math.round(1000 * (time - timeBefore)) / 1000 : undefined;
    });
    const fallen = later.find(falls);
    const backward = fallen && {
      line: fallen.line,
      cause: `${quoted(this.name)} runs backward, but must count from the start`,
    };
    const fault = this.fault ?? backward;
    const untimed = durations.filter((ms) => ms === undefined).length;
    if (!fault || untimed === 0) return { durations, notes: [] };
    const text = `no time is known for ${counted(untimed, 'move')}: ${fault.cause}`;
    return { durations, notes: [{ kind: 'time', line: fault.line, text }] };
  }

  private millisecondsIn(value: unknown): number {
    const text = typeof value === 'number' ? '' : textOf(value);
    if (DATE.test(text)) return Date.parse(text.replace(' ', 'T').replace(',', '.'));
    const amount = typeof value === 'number' ? value : this.amountIn(text);
    if (!Number.isFinite(amount)) return Number.NaN;
    if (/ms$/i.test(this.name)) return amount;
    if (this.isInSeconds || (amount >= EPOCH[0] && amount < EPOCH[1])) return 1000 * amount;
    return amount >= EPOCH[1] && amount < EPOCH[2] ? amount : Number.NaN;
  }

  private amountIn(text: string): number {
    if (!text || ROUNDED.test(text)) return Number.NaN;
    const [, sign] = GROUPED.exec(text) ?? [];
    return Number((sign && sign !== this.decimalSign ? text.replaceAll(sign, '') : text).replace(',', '.'));
  }
}

function textOf(value: unknown): string {
  if (value === undefined || typeof value === 'object') return '';
  return String(value).normalize('NFKC').trim().replace(GROUP_GAP, '');
}
