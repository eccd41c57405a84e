// The limits of the middle kernel, for TypeScript and AssemblyScript alike.

/** The games that are played side by side: one for each 16-bit lane of a vector. */
export const GAMES = 8;
/** A set of lines, or of cells in a line, is the bits of a u64. */
export const MAX_SIDE = 64;
/** The most tiles that may appear at the start or after a move. They are insertion-sorted, which is slow for many. */
export const MAX_LOOSE_TILES = 100;
