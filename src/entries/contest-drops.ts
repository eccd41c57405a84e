export { generate, shapes } from '../contest/drops/problem.js';
export { validate } from '../contest/drops/validate.js';
export type { GeneratedTest, GenerateOptions } from '../contest/generate.js';
