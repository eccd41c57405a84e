// The cells and the times of a board log, as programs and spreadsheets write them.

import { parseWhole, ungrouped } from '../../core/text/numerals.js';
import { EMPTY } from '../rules.js';

/** The names under which a log may give its times, the surest first. */
const TIME_NAMES = ['ms', 'time_ms', 'elapsed_ms', 'seconds', 'timestamp', 'time'];

/** Seconds since 1970 lie between the first two, and milliseconds between the last two. */
const EPOCH = [1e9, 1e11, 1e14];

/** NaN if it is no whole number. */
export function cellIn(text: string): number {
  if (/^\d+$/.test(text)) return Number(text); // the usual case, sooner
  if (/^(?:_*|[.-]|null|none)$/i.test(text)) return EMPTY;
  return parseWhole(digitsIn(text).replace(/,0+$/, ''));
}

export function timeNameAmong(names: string[]): string | undefined {
  for (const wanted of TIME_NAMES) {
    const name = names.find((written) => written.toLowerCase() === wanted);
    if (name) return name;
  }
  return undefined;
}

/** A time in milliseconds. NaN if it is none, or if neither its name nor its form tells its unit. */
export function millisecondsIn(name: string, time: unknown): number {
  if (typeof time === 'string' && /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d/.test(time))
    return Date.parse(time.replace(' ', 'T').replace(',', '.'));
  const amount = typeof time === 'string' && time.trim() ? Number(digitsIn(time).replace(',', '.')) : time;
  if (typeof amount !== 'number' || !Number.isFinite(amount)) return Number.NaN;
  if (/ms$/i.test(name)) return amount;
  if (/^seconds$/i.test(name) || (amount >= EPOCH[0] && amount < EPOCH[1])) return 1000 * amount;
  return amount >= EPOCH[1] && amount < EPOCH[2] ? amount : Number.NaN;
}

/** Without what groups thousands, and without wide digits. */
function digitsIn(text: string): string {
  return ungrouped(text.normalize('NFKC').replace(/(?<=\d) (?=\d{3}\b)/g, ','));
}

/** Turns the times at which fields appeared into the times that moves took. */
export class Clock {
  private readonly isSound: boolean;
  private now: number;
  private latest: number;

  /** Times that keep falling are no clock's: each may be its own move's, or a countdown's. */
  constructor(firstTimes: number[]) {
    this.isSound = firstTimes.filter((ms, at) => ms < firstTimes[at - 1]).length < 2;
    this.now = firstTimes[0];
    this.latest = this.now;
  }

  /** The milliseconds since the last time. Undefined if either is unknown, or earlier than one before it. */
  advanceTo(ms: number): number | undefined {
    const passed = ms - this.now;
    const isKnown = this.isSound && passed >= 0 && this.now === this.latest;
    this.now = ms;
    if (ms > this.latest || Number.isNaN(this.latest)) this.latest = ms;
    // To the microsecond, which drops the noise of the subtraction.
    return isKnown ? Math.round(1000 * passed) / 1000 : undefined;
  }
}
