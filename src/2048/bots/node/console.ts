import type { Writable } from 'node:stream';
import { writeAll } from '../../../node/descriptors.js';

/** Sends all that a worker thread prints to standard error at once, which keeps a user's bot out of the results. */
export function logToStandardError(): void {
  const _writev: Writable['_writev'] = (pieces, done) => {
    for (const { chunk, encoding } of pieces) writeAll(2, Buffer.from(chunk, encoding));
    done();
  };
  // The streams themselves must stay, since Node calls on them as the thread ends.
  for (const stream of [process.stdout, process.stderr]) Object.assign(stream, { _writev, fd: 2 });
}
