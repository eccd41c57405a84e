// The times of a board log, as programs and spreadsheets write them.

import { quoted } from '../../core/wording.js';

/** When a field appeared, as the log wrote it, with the name of its key or column. */
export interface LoggedTime {
  name: string;
  value: unknown;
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
  return TIME_NAMES.map((wanted) => names.find((name) => name.toLowerCase() === wanted)).find(Boolean);
}

/** Turns the times at which fields appeared into the times that moves took. */
export class Clock {
  /** The first time that was written but could not be used, and why. */
  fault?: { line: number; cause: string };
  private readonly decimalSign: string | undefined;
  private readonly areTimestamps: boolean;
  private now = Number.NaN;
  private latest = Number.NEGATIVE_INFINITY;

  constructor(firstTimes: (LoggedTime | undefined)[]) {
    this.decimalSign = firstTimes.map(decimalSignOf).find(Boolean);
    const read = firstTimes.map((time) => this.millisecondsIn(time));
    // Times that fall more than once are not timestamps: they may be durations, or a countdown.
    this.areTimestamps = read.filter((ms, at) => ms < read[at - 1]).length < 2;
  }

  /** The milliseconds since the previous time. Undefined if either time is unknown or out of order. */
  advanceTo(time: LoggedTime | undefined, line: number): number | undefined {
    const ms = this.millisecondsIn(time);
    const passed = ms - this.now;
    if (time && textOf(time) && (Number.isNaN(ms) || passed < 0))
      this.fault ??= {
        line,
        cause: Number.isNaN(ms) ? whyUnread(time) : `"${time.name}" runs backward, but must count from the start`,
      };
    const isKnown = this.areTimestamps && passed >= 0 && this.now === this.latest;
    this.now = ms;
    if (ms > this.latest) this.latest = ms;
    // To the microsecond, which drops the noise of the subtraction.
    return isKnown ? Math.round(1000 * passed) / 1000 : undefined;
  }

  /** Returns NaN if the value is not a time, or if neither its name nor its size shows its unit. */
  private millisecondsIn(time: LoggedTime | undefined): number {
    if (!time) return Number.NaN;
    const text = textOf(time);
    if (DATE.test(text)) return Date.parse(text.replace(' ', 'T').replace(',', '.'));
    const amount = typeof time.value === 'number' ? time.value : this.amountIn(text);
    if (!Number.isFinite(amount)) return Number.NaN;
    if (/ms$/i.test(time.name)) return amount;
    if (isInSeconds(time) || (amount >= EPOCH[0] && amount < EPOCH[1])) return 1000 * amount;
    return amount >= EPOCH[1] && amount < EPOCH[2] ? amount : Number.NaN;
  }

  private amountIn(text: string): number {
    if (!text || ROUNDED.test(text)) return Number.NaN;
    const [, sign] = GROUPED.exec(text) ?? [];
    return Number((sign && sign !== this.decimalSign ? text.replaceAll(sign, '') : text).replace(',', '.'));
  }
}

/** `1.400` may be 1.4 or 1400. Early in a log of seconds it must be 1.4; in other units it shows nothing. */
function decimalSignOf(time: LoggedTime | undefined): string | undefined {
  if (!time || (GROUPED.test(textOf(time)) && !isInSeconds(time))) return undefined;
  return /^\d+([.,])\d+$/.exec(textOf(time))?.[1];
}

function whyUnread(time: LoggedTime): string {
  const text = textOf(time);
  if (ROUNDED.test(text)) return `${quoted(text)} has lost its last digits, as in a spreadsheet`;
  return `${quoted(text)} under "${time.name}" is no time of a known unit; give a number under "ms" or "seconds"`;
}

function textOf({ value }: LoggedTime): string {
  return typeof value === 'object'
    ? ''
    : String(value ?? '')
        .normalize('NFKC')
        .trim()
        .replace(GROUP_GAP, '');
}

const isInSeconds = ({ name }: LoggedTime): boolean => name.toLowerCase() === 'seconds';
