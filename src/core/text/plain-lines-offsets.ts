// How plain-lines.ts describes a column to plain-lines.as.ts: | kind | min | max |, an i32 each.

export const COLUMN_BYTES = 12;
export const NUMBER = 0;
export const POWER_OF_TWO = 1;
/** Its `min` and `max` together are the set of the characters allowed: 64 bits, one for each from the space on. */
export const CHARACTER = 2;
export const SPACE = 0x20;
