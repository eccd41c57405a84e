import { checkWhole } from '../input-error.js';

const NUMERAL = /^([+-]?)(\d+)(?:\.(\d*))?(?:e([+-]?\d{1,3}))?$/i;

/** The value of a whole number written as `12`, `12.0` or `1.2E+01`; NaN for anything else. */
export function parseWhole(text: string): number {
  if (/^\d+$/.test(text)) return Number(text); // a fast path for the usual case
  const [, sign, whole, fraction = '', exponent = '0'] = NUMERAL.exec(text) ?? [];
  if (whole === undefined) return Number.NaN;
  // Judged by its digits, since a double would round 2.0000000000000001 to a whole number.
  const afterPoint = (whole + fraction).slice(Math.max(0, whole.length + Number(exponent)));
  if (/[1-9]/.test(afterPoint)) return Number.NaN;
  return Number(`${sign}${whole}.${fraction}e${exponent}`) + 0;
}

/**
 * The digits of a string such as `30401` that a spreadsheet or a script took for a number and wrote as `30401.0`
 * or `3.0401E+04`. Undefined if some digits were rounded away, or if the text is no such number.
 */
export function spelledDigits(text: string): string | undefined {
  const [, sign, whole, fraction = '', exponent = '0'] = NUMERAL.exec(text) ?? [];
  if (whole === undefined || sign || Number.isNaN(parseWhole(text))) return undefined;
  if (whole === text) return text;
  const length = whole.length + Number(exponent);
  const digitsInDouble = 15;
  if (length < 1 || length > Math.min(digitsInDouble, whole.length + fraction.length)) return undefined;
  return (whole + fraction).slice(0, length);
}

/** Drops the commas of `1,000`. For a setting, where a comma does not separate values as it does in a file. */
export function ungrouped(text: string): string {
  return /^[1-9]\d{0,2}(,\d{3})+$/.test(text) ? text.replaceAll(',', '') : text;
}

/** A typed number that may have a fraction, or NaN. `1,000` is a thousand, but `1,500` may be one and a half. */
export function parseAmount(text: string): number {
  const amount = Number(text.endsWith(',000') ? ungrouped(text) : text);
  return text.trim() !== '' && Number.isFinite(amount) ? amount : Number.NaN;
}

/** A typed whole number from `min` to `max`. `what` names it in the error. */
export function parseCount(text: string, what: string, min: number, max: number): number {
  const value = parseWhole(ungrouped(text));
  return checkWhole(Number.isNaN(value) ? text : value, what, min, max);
}

/** A hint to add to an error if its line has digits such as `1,024`. */
export function commaHint(digits?: string): string {
  return digits ? ` (commas always separate values: if ${digits} is one number, drop its comma)` : '';
}

/** Reads `0.25` or `25%`; NaN for anything else, or outside 0 to 1. */
export function parseProbability(text: string): number {
  const [, number, percent] = /^\s*((?:\d+\.?\d*|\.\d+)(?:e-?\d+)?)\s*(%?)\s*$/i.exec(text) ?? [];
  const probability = percent ? Number((Number(number) / 100).toPrecision(15)) : Number(number);
  return probability <= 1 ? probability : Number.NaN;
}
