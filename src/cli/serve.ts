import { once } from 'node:events';
import type { Command } from 'commander';
import { InputError } from '../core/input-error.js';
import { MAX_PORT, servePage, USUAL_PORT } from '../node/page-server.js';
import { wholeFlag } from './shell/flags.js';
import { interruptible } from './shell/interrupt.js';
import { print, tell } from './shell/output.js';

export const example = 'tilelab serve --port 8080';

export function define(command: Command): void {
  command
    .description('serve the page on which to play, replay and study both games')
    .option('--port <PORT>', 'the port on 127.0.0.1; 0 picks a free one', wholeFlag(0, MAX_PORT), USUAL_PORT)
    .action(run);
}

function run({ port }: { port: number }): Promise<void> {
  return interruptible(async (signal) => {
    const server = await servePage({ port }).catch((error) => {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(`${error.message}; name another with --port, or let --port 0 pick a free one`);
    });
    print(`${server.url}\n`);
    tell('Open this address in a browser. Ctrl-C stops the server.');
    if (!signal.aborted) await once(signal, 'abort');
    await server.close();
  });
}
