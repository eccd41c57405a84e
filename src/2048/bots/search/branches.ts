// How many spawns the search tries after a move. Where there are more, it tries a sample.

/** The limit on the number of cells times the number of positions before the last move. */
const WORK_LIMIT = 4194304;

/** The spawns tried before the last move. Up to 4x4, that is all the spawns of the usual rules. */
export function lastBranches(cells: number): number {
  return cells <= 16 ? 32 : 16;
}

/** The spawns tried before any earlier move, each of which opens a whole search. Always a power of two. */
export function innerBranches(cells: number, depth: number, newTiles: number): number {
  let branches = lastBranches(cells);
  if (cells <= 16 && newTiles === 1) return branches;
  for (; branches > 1; branches /= 2) {
    let work = cells;
    for (let level = 2; level < depth; level++) work *= 2 * branches;
    if (work <= WORK_LIMIT) break;
  }
  return branches;
}
