export { InputError } from '../core/input-error.js';
export { fileChunks } from '../node/descriptors.js';
export * from './contest-node.js';
