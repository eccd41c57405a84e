// The shape of a batch of outcomes, for TypeScript and AssemblyScript alike.

export const BATCH_GAMES = 256;

// An outcome's values, by index. A list of games keeps those before NUMBER.
export const SCORE = 0;
export const MOVES = 1;
export const TOP_RANK = 2;
export const ENDING = 3;
export const NUMBER = 4;
export const VALUES_PER_OUTCOME = 5;
