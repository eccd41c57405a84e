const LONGEST_QUOTE = 40;
const TIME_UNITS = [
  ['years', 31_536_000],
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
  return withDecimals(value, 0);
}

/** Such as "12,345.60". Ordinary numbers avoid `toLocaleString`, whose first call takes 14 ms to load the locales. */
export function withDecimals(value: number, decimals: number): string {
  const [, whole, fraction = ''] = /^(\d+)(?:\.(\d+))?$/.exec(String(value)) ?? [];
  if (!whole || Object.is(value, -0))
    return value.toLocaleString('en-US', { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
  const cut = BigInt(whole + fraction.padEnd(decimals, '0').slice(0, decimals));
  const digits = String(Number(fraction[decimals]) >= 5 ? cut + 1n : cut).padStart(decimals + 1, '0');
  const units = digits.slice(0, digits.length - decimals).replace(/\B(?=(\d{3})+$)/g, ',');
  return decimals > 0 ? `${units}.${digits.slice(-decimals)}` : units;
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

/** The same for a person's name, but it keeps the joiners that Persian words and emoji are written with. */
export function printableName(name: string): string {
  return name.replace(/(?!(?<=[^\p{ASCII}\p{Cf}])[\u200c-\u200d])[\p{Cc}\p{Cf}]/gu, printable);
}

/** Uses the largest unit that gives at least 2: "90 s", "3 minutes". */
export function duration(seconds: number): string {
  const [unit, length] = TIME_UNITS.find(([, unitSeconds]) => seconds >= 2 * unitSeconds) ?? ['s', 1];
  return `${grouped(seconds / length)} ${unit}`;
}

/** Adds decimals as needed, so that only an exact 0 or 1 shows as 0 or 100. */
export function percent(share: number): string {
  const gap = 100 * Math.min(share, 1 - share);
  return (100 * share).toFixed(gap === 0 ? 0 : Math.max(1, Math.ceil(-Math.log10(gap))));
}
