// The memory below the search kernel's own data, which its unrolled routines share. Addresses are in bytes.
// scripts/kernels.js starts that data where HIGH_HEIGHTS ends.

/** Each unrolled routine has so many bytes for its constants, near address 0. */
export const CONSTANT_BYTES = 256;

// The evaluation's weights, a vector each, as offsets into a table that evaluation.ts writes.
export const KINSHIP_BY_MISMATCH = 0;
export const CROWDING_BY_EMPTY_CELLS = 16;
export const CLIMB_AND_SLOPE_FACTORS = 32;
export const MASS_AND_KINSHIP_FACTORS = 48;
export const MASS_OF_A_TILE = 64;
/** An f64: the most that kinship can add to a field's worth. */
export const MOST_GAIN = 80;
export const TABLE_BYTES = 96;
/** The table in use. */
export const TABLE = 2048;

/** The size of an entry in the table of lines.as.ts, and where in it the length and the layer lie. */
export const LINE_BYTES = 8;
export const LINE_LENGTH = 4;
export const LINE_LAYER = 6;

// For each of L, R, U, D, an i32: where its lines start and end in that table, and the step from a cell to the next.
export const LINES_START = 2176;
export const LINES_END = 2192;
export const CELL_STEP = 2208;

// What the unrolled evaluation finds. The first three have 16 bits a lane, and so take two vectors.
export const RISE = 2240;
export const SLOPE = 2272;
export const MASS = 2304;
export const EMPTY_CELLS = 2336;
/** A vector for each line along a row, and then for each along a column. Walls can cut a field into 128 of either. */
export const ROW_KINSHIPS = 4096;
export const COLUMN_KINSHIPS = 6144;

// A vector for each cell. They are staggered, since a processor confuses addresses that are a multiple of 4 KB apart.
/** In a chequer pattern, a rank to stand in for an empty cell, far from any neighbour's. */
export const SENTINELS = 8704;
/** The ranks, with sentinels in the empty cells. */
export const MARKED_RANKS = 13312;
export const LOW_HEIGHTS = 17920;
export const HIGH_HEIGHTS = 22528;
