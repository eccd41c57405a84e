// The limits of the middle kernel, for TypeScript and AssemblyScript alike.

/** A set of lines, or of places in a line, is the bits of a u64. */
export const MAX_SIDE = 64;
/** The most tiles that may appear at the start or after a move. They are insertion-sorted, which is slow for many. */
export const MAX_LOOSE_TILES = 100;
