export { type BoardOptions, makeBoard, parseBoard } from '../drops/board.js';
export { findLevel, type Level, type LevelOptions, type LevelProgress } from '../drops/solver/level.js';
export type { Objective } from '../drops/solver/puzzle.js';
export { type Solution, type SolveOptions, type SolveProgress, solve } from '../drops/solver/solve.js';
