// AssemblyScript. The merge rule, as measures.ts describes it. A kernel is compiled once for each rule, so that neither
// pays for the other.
// scripts/kernels.js sets MERGE_GAP, which is how many ranks apart two tiles merge: 0 for doubling, and 1 for Fibonacci.

/** Whether a tile merges with `ahead`, which may be 0. */
export function merges(ahead: i32, rank: i32): bool {
  return MERGE_GAP ? max(max(ahead, rank) - MERGE_GAP, 1) === min(ahead, rank) : ahead === rank;
}

/** The rank that a tile comes to rest with. */
export function rankAfter(ahead: i32, rank: i32, isMerge: bool): i32 {
  return (MERGE_GAP ? max(select(ahead, 0, isMerge), rank) : rank) + <i32>isMerge;
}

/** A mask of the lanes in which two ranks merge. Two empty cells may or may not be in it. */
export function mergingLanes(near: v128, far: v128): v128 {
  return MERGE_GAP ? i8x16.eq(partnersBelow<i8>(near, far), i8x16.min_s(near, far)) : i8x16.eq(near, far);
}

/** `near`, with `far` merged into it in the lanes of `merging`. A mask is -1, so subtracting it raises a rank. */
export function merged(near: v128, far: v128, merging: v128): v128 {
  return i8x16.sub(MERGE_GAP ? i8x16.max_s(near, v128.and(far, merging)) : near, merging);
}

/** By how many ranks two tiles miss merging, in lanes of the type T. */
export function mismatches<T>(near: v128, far: v128): v128 {
  if (!MERGE_GAP) return v128.abs<T>(v128.sub<T>(near, far));
  return v128.abs<T>(v128.sub<T>(partnersBelow<T>(near, far), v128.min<T>(near, far)));
}

/** The lowest rank that merges with the larger of two. Rank 1 merges with itself. */
function partnersBelow<T>(near: v128, far: v128): v128 {
  return v128.max<T>(v128.sub<T>(v128.max<T>(near, far), v128.splat<T>(<T>MERGE_GAP)), v128.splat<T>(<T>1));
}
