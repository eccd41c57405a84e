// The tables that evaluation.ts writes and evaluation.as.ts reads, a vector each. Offsets are in bytes.

export const KINSHIP_BY_MISMATCH = 0;
export const CROWDING_BY_EMPTY_CELLS = 16;
export const CLIMB_AND_SLOPE_FACTORS = 32;
export const MASS_AND_KINSHIP_FACTORS = 48;
export const MASS_OF_A_TILE = 64;
export const TABLE_BYTES = 80;
