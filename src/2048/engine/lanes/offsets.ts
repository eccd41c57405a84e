// The memory in which 16 games are played at once, for TypeScript and AssemblyScript alike. Addresses are in bytes.
// A vector holds one byte of each game, and what needs 32 bits a game takes four vectors in a row:
//
//                 game 0   game 1   ...  game 15
//     cell 0     | rank   | rank   | ... | rank   |     CELLS
//     cell 1     | rank   | rank   | ... | rank   |     CELLS + 16

export const LANES = 16;
/** A byte must hold the number of empty cells, and a field always has a tile. */
export const MAX_CELLS = 256;

/**
 * What stands for a wall in a cell, by the colour of its square on a chessboard. Two neighbours differ, so they never
 * merge. Both are negative as signed bytes, and 0 modulo RANKS.
 */
export const EVEN_WALL = 0x80;
export const ODD_WALL = 0xc0;
/** The points that count as 1 in GAINED. */
export const POINTS_PER_GAIN = 4;

// What the generated kernel works on.
/** 0xff for each lane that holds a game. */
export const ACTIVE = 0;
export const TOP_RANK = 16;
/** Only while a move's further tiles are placed. */
export const EMPTY_CELLS = 32;
/** The legal moves as bits, L lowest. */
export const LEGAL = 48;
/** Greedy's best moves as bits, if the kernel's sums overflowed and the driver worked them out. Otherwise 0. */
export const EXACT_BEST = 64;
/** An i32 with a bit for each lane that made the kernel return. */
export const STOPPED = 80;
/** With a goal score, a sum of the points scored, rounded up. At 255 the game may be won, and the driver checks it. */
export const GAINED = 96;
/** With undos, the snapshot that holds the game one move earlier. Only the driver uses it. */
export const PREVIOUS = 112;
/** The four words of each game's random state: 32 bits a game. */
export const RANDOM = 128;
/** The worth of the tiles placed, but for those still counted in SPAWNED: 64 bits a game. Only the driver uses it. */
export const PLACED_WORTH = 384;
/**
 * For each kind of new tile, how often it or a larger one has appeared: 32 bits a game. The smallest kind's count
 * leaves out each move's first tile, which the moves count.
 */
export const SPAWNED = 512;
/** A row of zeros follows the field. */
export const CELLS = 4096;
/** The cells of a long line, in the middle of its move. */
export const WAITING_LINE = 9216;
/** An f64 for each lane and rank: the clock when that rank became the top one. */
export const REACHED = 10240;
/** Laid out like the cells: the bits that the search for legal moves notes of each row. */
export const ROW_BITS = 18944;
export const CONSTANTS = 23056;

// Used only by the driver: 8 bytes for each lane, kind of new tile, or rank.
export const GAME = 32768;
export const STARTED_AT = 32896;
export const STARTING_RANK = 33024;
export const UNDOS_SPENT = 33152;
export const SPAWN_RANK = 33280;
export const SPAWN_THRESHOLD = 33536;
export const WORTH = 33792;
export const MOVES_UNDONE = 35328;
/** While the starting tiles are placed, a byte for each: its index among the cells that were empty. */
export const TAKEN = 34304;
/** A byte for each cell that is no wall: its index among all the cells. */
export const OPEN_CELLS = 34560;
/** A byte for each cell of a field without tiles. */
export const BARE_FIELD = 35072;

// The arrays of an `Outcomes`.
export const OUTCOME_REACHED = 34816;
export const OUTCOME_VALUES = 36864;
export const OUTCOME_MOVES_UNDONE = 49152;
export const OUTCOME_MOVES_TO_RANK = 65536;
export const PAGES = 3;

/** With undos, a ring of snapshots follows these pages. A byte must hold a snapshot's index. */
export const MAX_SNAPSHOTS = 256;
