export { InputError } from '../core/input-error.js';
export { fileChunks } from '../node/descriptors.js';
export { runWorker, type WorkerOptions } from '../node/redis/worker.js';
export { loadBot } from '../node/study/bot-modules.js';
export { writeReport } from '../node/study/report-files.js';
export { type NodeStudyOptions, type NodeStudySettings, study } from '../node/study/study.js';
export * from './contest-node.js';
