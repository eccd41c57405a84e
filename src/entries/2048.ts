export { createBot } from '../2048/bots/create-bot.js';
export { parsePlayer } from '../2048/bots/fitted.js';
export { type Hint, type HintSettings, hint } from '../2048/bots/hint.js';
export { parseNetwork } from '../2048/bots/network/bot.js';
export type { Bot, OwnBot } from '../2048/bots/own.js';
export { MutableField } from '../2048/engine/mutable-field.js';
export { type Exact, type ExactOptions, type ExactProgress, type ExactSettings, exact } from '../2048/exact/exact.js';
export { type BoardOptions, parseBoard, parsePosition } from '../2048/formats/board.js';
export { parseGames, parseSession, type RecordingOptions } from '../2048/formats/recordings/recording.js';
export { type Move, makeSession, type Session } from '../2048/formats/session.js';
export { Playthrough, type PlaythroughSettings } from '../2048/playout/playthrough.js';
export { type Replay, replay, replayGames, type Step, trace } from '../2048/replay/replay.js';
export { type Timeline, timeline } from '../2048/replay/timeline.js';
export type { Spawn } from '../2048/rules/chance.js';
export type { Board, Cell, Key, Movement, Position, Slide, Tile } from '../2048/rules/move.js';
export { type GameSettings, legalMoves, newGame, slide, spawn } from '../2048/rules/pure-calls.js';
export type { StatedRules } from '../2048/rules/stated.js';
export type { GeneratedTest, GenerateOptions } from '../contest/generate.js';
export { generate, shapes } from '../contest/problems/2048/problem.js';
export { validate } from '../contest/problems/2048/validate.js';
export { InputError } from '../core/input-error.js';
export { createRandom, type Random, type RandomState } from '../core/random.js';
export type { Rate } from '../core/rate.js';
export type { Chart } from '../core/report/chart.js';
export type { Table } from '../core/report/html.js';
export type { Input } from '../core/text/chunks.js';
export type { ReadOptions, Title } from '../core/text/records.js';
export {
  type Campaign,
  type CampaignLevel,
  type CampaignOptions,
  type CampaignProgress,
  campaign,
} from '../study/campaign/campaign.js';
export type { CampaignSettings } from '../study/campaign/plan.js';
export { type CompareOptions, type CompareSettings, type Comparison, compare } from '../study/compare/compare.js';
export {
  type BestSoFar,
  type Design,
  type DesignOptions,
  type DesignProgress,
  design,
} from '../study/design/design.js';
export type { DesignSettings } from '../study/design/plan.js';
export {
  type CheckSettings,
  type FitCheck,
  type FitOptions,
  type FitProgress,
  type FitSettings,
  fit,
  type PlayerFit,
} from '../study/fit/fit.js';
export type { PlayedGame, StudyProgress } from '../study/games/dispatcher.js';
export { type RecordSettings, record } from '../study/games/record.js';
export {
  createShardPlayer,
  type Runner,
  type Shard,
  type ShardOptions,
  type ShardResult,
} from '../study/games/shard.js';
export type { Summary } from '../study/games/statistics/distribution.js';
export type { Mean } from '../study/games/statistics/moments.js';
export { makeCsvReport, makeHtmlReport, makeTextReport, type ReportOptions } from '../study/reports/make.js';
export { parseReport } from '../study/reports/parse.js';
export type { Mistake } from '../study/review/mistakes.js';
export type { ReviewProgress } from '../study/review/progress.js';
export {
  type Review,
  type ReviewOptions,
  type ReviewSettings,
  review,
} from '../study/review/review.js';
export type { Fit } from '../study/sizes/matches.js';
export type { StudySettings } from '../study/sizes/plan.js';
export { type ChartOptions, drawCharts } from '../study/sizes/report/charts.js';
export { fitsTable, fitsVerdict, notes as studyNotes, resultsTable } from '../study/sizes/report/wording.js';
export type { Result, TileResult } from '../study/sizes/results.js';
export { type Study, type StudyOptions, study } from '../study/sizes/study.js';
