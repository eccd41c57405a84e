import { once } from 'node:events';
import type { Command } from 'commander';
import { servePage } from '../node/page-server.js';
import { interruptible } from './shell/interrupt.js';
import { print, tell } from './shell/output.js';
import { advisingOnPorts, portOption } from './shell/port.js';

export const example = 'tilelab serve --port 8080';

export function define(command: Command): void {
  command
    .description('serve the page on which to play, replay and study both games, on 127.0.0.1')
    .addOption(portOption())
    .action(run);
}

function run({ port }: { port: number }): Promise<void> {
  return interruptible(async (signal) => {
    const server = await advisingOnPorts(servePage({ port }));
    print(`${server.url}\n`);
    tell('Open this address in a browser. Ctrl-C stops the server.');
    if (!signal.aborted) await once(signal, 'abort');
    await server.close();
  });
}
