export { generate, shapes } from '../contest/2048/problem.js';
export { validate } from '../contest/2048/validate.js';
export type { GeneratedTest, GenerateOptions } from '../contest/generate.js';
