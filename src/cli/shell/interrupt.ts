import { EXIT } from './output.js';

let interrupted: AbortSignal | undefined;

/** Runs `work` with a signal that Ctrl-C aborts, after which the exit code is 130. A second Ctrl-C ends the process. */
export async function interruptible<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  interrupted ??= listen();
  return work(interrupted);
}

function listen(): AbortSignal {
  const controller = new AbortController();
  let firstAt = 0;
  const interrupt = (signalName: string): void => {
    // `npm start` passes on a Ctrl-C that the terminal has already sent us.
    if (controller.signal.aborted && performance.now() - firstAt > 500) process.exit(EXIT.interrupted);
    firstAt ||= performance.now();
    process.exitCode = EXIT.interrupted;
    controller.abort(signalName === 'SIGTERM' ? signalName : undefined);
  };
  // The listeners stay, so that a late signal cannot cut off the results as they are written.
  process.on('SIGINT', interrupt).on('SIGTERM', interrupt);
  return controller.signal;
}
