export { parseBoard } from '../2048/board.js';
export type { Bot, OwnBot } from '../2048/bots/names.js';
export { createBot } from '../2048/bots/plain.js';
export type { Spawn } from '../2048/chance.js';
export { type Exact, type ExactOptions, type ExactProgress, type ExactSettings, exact } from '../2048/exact/exact.js';
export { type GameSettings, legalMoves, newGame, slide, spawn } from '../2048/game.js';
export { type Hint, type HintSettings, hint } from '../2048/hint.js';
export { Playthrough, type PlaythroughSettings } from '../2048/playthrough.js';
export { parseSession, type Replay, replay, type Step, trace } from '../2048/replay.js';
export type { Board, Cell, Key, Movement, Position, Slide, Tile } from '../2048/rules.js';
export { type Move, makeSession, type Session } from '../2048/session.js';
export type { PlayedGame, StudyProgress } from '../2048/study/coordinator.js';
export type { Fit } from '../2048/study/fits.js';
export { type RecordSettings, record } from '../2048/study/record.js';
export type { Result, TileResult } from '../2048/study/results.js';
export type { StudySettings } from '../2048/study/settings.js';
export {
  createShardPlayer,
  type Runner,
  type Shard,
  type ShardOptions,
  type ShardResult,
} from '../2048/study/shard.js';
export { type Study, type StudyOptions, study } from '../2048/study/study.js';
export { type Timeline, timeline } from '../2048/timeline.js';
export { generate, shapes } from '../contest/2048/problem.js';
export { validate } from '../contest/2048/validate.js';
export type { GeneratedTest, GenerateOptions } from '../contest/generate.js';
export { InputError } from '../core/input-error.js';
export { createRandom, type Random, type RandomState } from '../core/random.js';
export type { ReadOptions, Title } from '../core/records.js';
export type { Summary } from '../core/statistics/distribution.js';
export type { Mean } from '../core/statistics/moments.js';
export type { Rate } from '../core/statistics/rate.js';
export type { Input } from '../core/text-chunks.js';
export { type Chart, drawCharts } from '../report/study/charts.js';
export { makeCsvReport } from '../report/study/csv.js';
export { makeHtmlReport } from '../report/study/html.js';
export { makeTextReport } from '../report/study/text.js';
export { fitsTable, fitsVerdict, notes as studyNotes, resultsTable, type Table } from '../report/study/wording.js';
