// Numbers that TypeScript and AssemblyScript share.

/** Every rank is below this. */
export const RANKS = 64;
/** What stands for a wall among ranks. */
export const WALL_RANK = 127;

// How a game has ended, as an index into ENDINGS.
export const WON = 0;
export const LOST = 1;
export const CAPPED = 2;
