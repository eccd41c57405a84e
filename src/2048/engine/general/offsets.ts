// Where things lie in the general field's memory, for TypeScript and AssemblyScript alike. Offsets are in bytes.

export const SCORE = 0; // f64
export const TOP_RANK = 8; // i32
export const EMPTY_CELLS = 12; // i32
/** An f64 for each rank. */
export const TILES = 16;
/** At 64 times one rank plus another, a byte: the rank that they make, or 0 if they do not merge. */
export const MERGED = TILES + 8 * 64;
export const TABLE_BYTES = MERGED + 64 * 64;
