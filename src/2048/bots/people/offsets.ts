// Numbers that TypeScript and AssemblyScript share.

/** The shortfall in the search's value that costs a move one unit of foresight, when the top tile is 1024. */
export const SHORTFALL_UNIT = 5000;
/** The weight of the search doubles with each rank of the top tile, up to this rank. */
export const TOP_SEARCH_RANK = 11;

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
