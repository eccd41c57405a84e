// Numbers that TypeScript and AssemblyScript share.

/** The shortfall in the search's value that costs a move one unit of foresight, when the top tile is 1024. */
export const SHORTFALL_UNIT = 5000;
/** The weight of the search grows with the top tile, up to this tile. */
export const TOP_SEARCH_TILE = 2048;

/** The features of a move. plain-features.ts defines each. */
export enum FeatureIndex {
  heightPull,
  valuePull,
  retreat,
  drift,
  corner,
  merges,
  largestMerge,
  largestPair,
  steps,
  roughness,
  climb,
  disorder,
  movedTiles,
  movedLines,
  gappedLines,
}
export const FEATURE_COUNT = 15;
