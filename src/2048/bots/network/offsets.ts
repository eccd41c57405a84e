// A network's memory, which all its threads share: the features, then the weights, then a workspace for each thread.
// A workspace holds 16 fields side by side. Each cell is a vector, with one lane for its rank in each field.

export const LANES = 16;
export const MAX_CELLS = 64;
export const FIELD_BYTES = LANES * MAX_CELLS;
/** A float for each lane. */
export const FLOATS_BYTES = 4 * LANES;

export const GROUPS = 5;
/** A byte for each group of tuples: its number of levels. */
export const LEVELS = 0;
/** A byte for each group: what to take from a tile's rank to get its level. */
export const SKIPPED_RANKS = LEVELS + GROUPS;
/** The largest number whose cube fits in an i16. */
export const MAX_LEVELS = 31;
/** Eight i32 for each feature: six offsets in DIGITS, its table's address, and the scales of its index's halves. */
export const FEATURES = 64;
export const FEATURE_BYTES = 32;
export const MAX_FEATURES = 512;
export const MAX_TUPLE_CELLS = 6;
/**
 * A float for each weight. In learning, each is followed by two bfloat16: the sums of its errors and of their absolute
 * values. An update then writes to one cache line only, which rating the move has just fetched.
 */
export const WEIGHTS = 65536;
export const LEARNING_WEIGHT_BYTES = 8;
/** Files store the weights in strips of this many. */
export const STRIP = 1024;

// Offsets from the start of a workspace.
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
/** A digit that is always 0, which pads a short tuple. */
export const NO_DIGIT = GROUPS * GROUP_BYTES;
/** For each feature, the address of its weight in each lane. */
export const ADDRESSES = DIGITS + NO_DIGIT + 64;
export const PLAYER_BYTES = ADDRESSES + MAX_FEATURES * 4 * LANES;

// Only a learner's workspace has the rest.
/** Three f64: the moves played, the whole games that have ended, and the sum of their scores. */
export const TOTALS = PLAYER_BYTES;
/** A float: the running mean of the absolute errors. */
export const MEAN_ERROR = TOTALS + 24;
/** The random state, a u64. */
export const RANDOM = TOTALS + 32;
/** Two u32 for each kind of new tile: the last word that picks it, and its rank. */
export const KINDS = RANDOM + 32;
/** These five hold a byte for each lane. */
export const CHOICES = KINDS + 256;
export const LARGEST_RANKS = CHOICES + LANES;
export const TILES_DUE = LARGEST_RANKS + LANES;
export const NEW_PLACES = TILES_DUE + LANES;
export const NEW_RANKS = NEW_PLACES + LANES;
/** A float for each lane: the target value of the step that is being learned. */
export const TARGETS = NEW_RANKS + LANES;
export const GAMES = TARGETS + FLOATS_BYTES;
export const GAME_BYTES = 16;
/** For each lane, the field that its game restarts from when it is lost. */
export const BOOKMARKS = GAMES + LANES * GAME_BYTES;
/** For each step of a round: the points of each lane's move, or -1 if it had none, and then the fields after it. */
export const PATH = BOOKMARKS + FIELD_BYTES;
export const ROUND_STEPS = 32;
export const LEARNER_BYTES = PATH + ROUND_STEPS * (FLOATS_BYTES + FIELD_BYTES);
