// What the search's kernel shares with turn-search.ts.

// The start of a frame's header, in bytes: an i32 each.
/** Clicks so far. */
export const SPENT = 0;
/** The fewest clicks, those spent included, that could clear the field if no more drops were wasted. */
export const FLOOR = 4;
export const BLOBS = 8;
/** Drops won by the chains that have ended. */
export const EARNED = 12;
/** The payment that made this frame. The clicks are negated if they start a chain, and MADE if one made the blob. */
export const PAID_BLOB = 16;
export const PAID_CLICKS = 20;
export const MADE = 0;

// Why the kernel has returned.
export const CHAIN_ENDED = 0;
export const NO_MORE_TURNS = 1;
export const OUT_OF_WORK = 2;
/** The stack has no room for another made blob, so the search cannot be finished. */
export const OUT_OF_ROOM = 3;
/** Of all chains that end, a search stops only for one that clears the field. */
export const CLEARED = CHAIN_ENDED;
