export type { StressProgress, StressResult } from '../contest/stress.js';
export type { Verdict } from '../contest/verdict.js';
export { type StressOptions, stress } from '../node/stress.js';
export { type WriteTestsOptions, type WrittenTests, writeTests } from '../node/write-tests.js';
