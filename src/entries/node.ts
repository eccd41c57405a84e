export { type LoadedBot, loadBot } from '../2048/external/node/load-bot.js';
export { type CurvePoint, type Learning, type LearnOptions, learn } from '../2048/learn/node/learn.js';
export type { LearnSettings } from '../2048/learn/node/plan.js';
export { type StressOptions, stress } from '../contest/node/stress.js';
export { type WriteTestsOptions, type WrittenTests, writeTests } from '../contest/node/write-tests.js';
export type { StressProgress, StressResult } from '../contest/stress.js';
export type { Verdict } from '../contest/verdict.js';
export { InputError } from '../core/input-error.js';
export { fileChunks } from '../node/descriptors.js';
export { type PageServer, servePage } from '../node/page-server.js';
export { campaign, type NodeCampaignOptions } from '../study/campaign/node/campaign.js';
export { compare, type NodeCompareOptions } from '../study/compare/node/compare.js';
export { design, type NodeDesignOptions } from '../study/design/node/design.js';
export { fit, type NodeFitOptions } from '../study/fit/node/fit.js';
export { runWorker, type WorkerOptions } from '../study/games/node/redis/worker.js';
export type { PlaytestCount } from '../study/playtest/node/collector.js';
export {
  type PlaytestOptions,
  type PlaytestSettings,
  playtest,
  type RunningPlaytest,
} from '../study/playtest/node/playtest.js';
export { writeReport } from '../study/reports/node/report-files.js';
export { type NodeReviewOptions, review } from '../study/review/node/review.js';
export { type NodeStudyOptions, type NodeStudySettings, study } from '../study/sizes/node/study.js';
