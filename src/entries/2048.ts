export type { Spawn } from '../2048/chance.js';
export { type GameSettings, legalMoves, newGame, slide, spawn } from '../2048/game.js';
export { parseSession, type Replay, replay, type Step, trace } from '../2048/replay.js';
export type { Board, Cell, Key, Movement, Position, Slide, Tile } from '../2048/rules.js';
export { type Move, makeSession, type Session } from '../2048/session.js';
export { InputError } from '../core/input-error.js';
export { createRandom, type Random, type RandomState } from '../core/random.js';
export type { ReadOptions, Title } from '../core/records.js';
export type { Input } from '../core/text-chunks.js';
