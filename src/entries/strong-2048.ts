export { parseBoard } from '../2048/board.js';
export { type Exact, type ExactOptions, type ExactProgress, type ExactSettings, exact } from '../2048/exact/exact.js';
export { type Hint, type HintSettings, hint } from '../2048/hint.js';
