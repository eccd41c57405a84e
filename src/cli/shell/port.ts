import { Option } from 'commander';
import { InputError } from '../../core/input-error.js';
import { MAX_PORT, USUAL_PORT } from '../../node/http-server.js';
import { wholeFlag } from './flags.js';

export function portOption(): Option {
  return new Option('--port <PORT>', 'the port to listen on; 0 picks a free one')
    .argParser(wholeFlag(0, MAX_PORT))
    .default(USUAL_PORT);
}

/** The library's errors name no flag. */
export function advisingOnPorts<T>(starting: Promise<T>): Promise<T> {
  return starting.catch((error) => {
    if (!(error instanceof InputError) || !error.message.startsWith('port ')) throw error;
    throw new InputError(`${error.message}; name another with --port, or let --port 0 pick a free one`);
  });
}
