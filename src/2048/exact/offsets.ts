// What layer.as.ts shares with its callers.

/** The key of the empty field, which waits for two tiles. */
export const START_KEY = 0x40;

// The byte shuffles that shuffles.ts writes, four vectors each. Offsets are in bytes.
/** For each direction, from the field to its lines, and back. */
export const TO_LINES = 0;
export const FROM_LINES = 64;
/** Each of these shuffles gives two of the field's mirror images or rotations. */
export const IMAGES = 128;
export const SHUFFLE_BYTES = 192;
