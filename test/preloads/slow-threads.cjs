// Only the first worker thread ever finishes loading, and no interval fires. Prints how many threads were started.
const { isMainThread, threadId } = require('node:worker_threads');

if (isMainThread) {
  let threads = 0;
  globalThis.setInterval = () => setTimeout(() => {});
  process.env.NODE_OPTIONS = `--require ${JSON.stringify(__filename)}`;
  process.on('worker', () => threads++).on('exit', () => console.error(`${threads} threads`));
} else if (threadId > 1) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
