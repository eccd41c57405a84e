// The memory of a network, which all its threads share: the features, then the weights, then a seat for each thread.
// A seat holds 16 fields side by side. Each cell is a vector there, with that cell's rank in one lane for each field.

export const LANES = 16;
export const MAX_CELLS = 64;
export const FIELD_BYTES = LANES * MAX_CELLS;
/** A float for each lane. */
export const FLOATS_BYTES = 4 * LANES;

/** A byte for each group of tuples. */
export const LEVELS = 0;
export const GROUPS = 3;
/** Its cube fits in an i16. */
export const MAX_LEVELS = 31;
/** Eight i32 for each: six offsets in DIGITS, the address of its table, and the scales of its index's two halves. */
export const FEATURES = 64;
export const FEATURE_BYTES = 32;
export const MAX_FEATURES = 512;
export const MAX_TUPLE_CELLS = 6;
/** A float each. In learning, two more for each follow: the sum of its errors, and that of their sizes. */
export const WEIGHTS = 65536;
export const LEARNING_WEIGHT_BYTES = 12;
/** Weights come in strips of so many, which a file takes one at a time. */
export const STRIP = 1024;

// From the start of a seat.
export const FIELDS = 0;
/** For each move of KEYS, the fields after its slide. */
export const SLID = FIELDS + FIELD_BYTES;
/** For each move, what it scores in each lane. */
export const POINTS = SLID + 4 * FIELD_BYTES;
/** For each move, the points that are expected after it, or -Infinity if it is not legal. */
export const VALUES = POINTS + 4 * FLOATS_BYTES;
/** For each group and cell, 16 bits a lane: the level, that times the number of levels, and that times their square. */
export const DIGITS = VALUES + 4 * FLOATS_BYTES;
export const DIGIT_BYTES = 2 * LANES;
export const CELL_DIGITS_BYTES = 3 * DIGIT_BYTES;
export const GROUP_BYTES = MAX_CELLS * CELL_DIGITS_BYTES;
/** Stays 0, and fills up a short tuple. */
export const NO_DIGIT = GROUPS * GROUP_BYTES;
/** For each feature, the address of its weight in each lane. */
export const ADDRESSES = DIGITS + NO_DIGIT + 64;
export const PLAYER_BYTES = ADDRESSES + MAX_FEATURES * 4 * LANES;

// A learner's seat goes on.
/** Three f64: the moves played, the whole games that have ended, and the sum of their scores. */
export const TOTALS = PLAYER_BYTES;
/** A u64. */
export const RANDOM = TOTALS + 32;
/** Two u32 for each kind of new tile: the last word that picks it, and its rank. */
export const KINDS = RANDOM + 32;
/** A byte a lane. */
export const CHOICES = KINDS + 256;
export const TILES_DUE = CHOICES + LANES;
export const NEW_PLACES = TILES_DUE + LANES;
export const NEW_RANKS = NEW_PLACES + LANES;
/** A float a lane: what the step in hand should have expected. */
export const TARGETS = NEW_RANKS + LANES;
export const GAMES = TARGETS + FLOATS_BYTES;
export const GAME_BYTES = 16;
/** The field that each lane would go back to. */
export const BOOKMARKS = GAMES + LANES * GAME_BYTES;
/** For each step of a round: the points of each lane's move, or -1 if it had none, and then the fields after it. */
export const PATH = BOOKMARKS + FIELD_BYTES;
export const ROUND_STEPS = 32;
export const LEARNER_BYTES = PATH + ROUND_STEPS * (FLOATS_BYTES + FIELD_BYTES);
