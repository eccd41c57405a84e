// What routines.ts measures of sixteen fields, as offsets in bytes. A sum takes as many vectors as it has bytes a lane.

/** From a moment by rows to that by columns. A moment weighs each tile by its row or column, from 0. */
export const AXIS_BYTES = 64;

// Of the field before a move and after it, 16 bits a lane. The mass is added up along both axes, and so is doubled.
export const ROW_MOMENT = 0;
export const DOUBLE_MASS = 32;
export const COLUMN_MOMENT = ROW_MOMENT + AXIS_BYTES;

// Of the field before a move, 32 bits a lane: the same for the tiles' values.
export const DOUBLE_VALUE = 96;
export const VALUE_ROW_MOMENT = 160;
export const VALUE_COLUMN_MOMENT = VALUE_ROW_MOMENT + AXIS_BYTES;

// Of the field after a move, 16 bits a lane.
export const RISE = 96;
export const SLOPE = 128;
export const STEPS = 160;
export const ROUGHNESS = 192;

// Of the field after a move and of the move itself, a byte a lane.
export const LARGEST_PAIR = 224;
export const MERGES = 240;
export const LARGEST_MADE = 256;
export const MOVED_TILES = 272;
export const MOVED_LINES = 288;
export const GAPPED_LINES = 304;
/** A bit for each corner that holds the top tile, in row order. */
export const HELD_CORNERS = 320;
export const MEASURE_BYTES = 336;

/** The routines know the value of a tile of a lower rank than this, if it fits in three bytes. */
export const VALUED_RANKS = 32;
export const MAX_CELLS = 256;
