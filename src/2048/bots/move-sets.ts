// The tuned paths name a move by its index in L, R, U, D, and keep a set of moves as bits with L lowest.

const ACROSS = 0b0011;
const DOWN = 0b1100;
const MEMBERS = /* @__PURE__ */ Array.from({ length: 16 }, (_, set) =>
  [0, 1, 2, 3].filter((direction) => set & (1 << direction)),
);

export function directionsIn(set: number): readonly number[] {
  return MEMBERS[set];
}

/** The legal moves that score most. Opposite moves always score alike. */
export function bestScoringMoves(legal: number, pointsAcross: number, pointsDown: number): number {
  if (pointsAcross === pointsDown) return legal;
  return pointsAcross > pointsDown ? ACROSS : DOWN;
}

/** The set of just the move that `ordered` plays. */
export function firstOfLURD(legal: number): number {
  return legal & 1 || legal & 4 || legal & 2 || legal & 8;
}
