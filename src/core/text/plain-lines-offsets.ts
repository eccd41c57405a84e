// How plain-lines.ts describes a column to plain-lines.as.ts: | kind | min | max |, an i32 each.

export const COLUMN_BYTES = 12;
export const NUMBER = 0;
export const POWER_OF_TWO = 1;
/** Its `min` is the set of the letters allowed: a bit for each from A on. */
export const LETTER = 2;
export const LETTER_A = 0x41;
