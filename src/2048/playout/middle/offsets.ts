// The limits of the middle kernel, for TypeScript and AssemblyScript alike.

/** A set of lines, or of places in a line, is the bits of a u64. */
export const MAX_SIDE = 64;
/** At the start or after a move. Each is sorted in among the others, which takes long for many. */
export const MAX_LOOSE_TILES = 100;
