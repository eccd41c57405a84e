import { Console } from 'node:console';
import { Writable } from 'node:stream';
import { writeAll } from '../../../node/descriptors.js';

/** Sends what a user's bot logs to standard error at once, which keeps it out of the results. */
export function logToStandardError(): void {
  const write = (chunk: Buffer, _encoding: string, done: () => void): void => {
    writeAll(2, chunk);
    done();
  };
  globalThis.console = new Console(new Writable({ write }));
}
