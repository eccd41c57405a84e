const LONGEST_QUOTE = 40;
const TIME_UNITS = [
  ['years', 365 * 86_400],
  ['days', 86_400],
  ['hours', 3600],
  ['minutes', 60],
] as const;

/** `counted(1, 'move')` is "1 move"; `counted(2, 'move')` is "2 moves". */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** Rounded, and with its thousands grouped: "12,345". */
export function grouped(value: number): string {
  return value.toLocaleString('en-US', { maximumFractionDigits: 0 });
}

/** A user's text for a message: short, and with nothing that a terminal would act on or hide. */
export function quoted(text: string, longest = LONGEST_QUOTE): string {
  const short = text.length > longest ? `${text.slice(0, longest)}...` : text;
  return `"${printable(short)}"`;
}

/** Spells out control and invisible characters. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
}

/** In the largest unit of which it has two: "90 s", "3 minutes". */
export function duration(seconds: number): string {
  const [unit, length] = TIME_UNITS.find(([, unitSeconds]) => seconds >= 2 * unitSeconds) ?? ['s', 1];
  return `${grouped(seconds / length)} ${unit}`;
}

/** Never rounds to 0 or 100 what is not. */
export function percent(share: number): string {
  const gap = 100 * Math.min(share, 1 - share);
  return (100 * share).toFixed(gap === 0 ? 0 : Math.max(1, Math.ceil(-Math.log10(gap))));
}
