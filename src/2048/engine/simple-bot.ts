/**
 * A bot that needs no more than a set of moves: the legal ones, or with `byPoints` those that score most. It plays any
 * of those that it favours in that set.
 */
export interface SimpleBot {
  byPoints: boolean;
  favoured(moves: number): number;
}

/** What a kernel that plays whole games must know of a bot. It can play only a simple one. */
export interface KernelBot {
  simple?: SimpleBot;
  /** A random word below this is a mistake. */
  mistakeThreshold: number;
}
