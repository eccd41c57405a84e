// The features of a move by index, for TypeScript and AssemblyScript alike. docs/players.md defines each.

export const HEIGHT_PULL = 0;
export const VALUE_PULL = 1;
export const RETREAT = 2;
export const DRIFT = 3;
export const CORNER = 4;
export const MERGES = 5;
export const LARGEST_MERGE = 6;
export const LARGEST_PAIR = 7;
export const STEPS = 8;
export const ROUGHNESS = 9;
export const CLIMB = 10;
export const DISORDER = 11;
export const MOVED_TILES = 12;
export const MOVED_LINES = 13;
export const GAPPED_LINES = 14;
export const FEATURE_COUNT = 15;
