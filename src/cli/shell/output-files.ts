// The files that a verb writes. If one fails, the others are still written.
import { InputError } from '../../core/input-error.js';
import { checkOutputs, type Output } from '../../node/check-outputs.js';
import type { OutputOptions } from '../../node/write-output.js';
import { interruptible } from './interrupt.js';
import { flush, outliveStandardOutput, tell, tellFailure } from './output.js';

/** Checks the paths given for each flag before the work. From then on, losing standard output does not end the run. */
export function prepareOutputs(outputs: readonly Output[], inputs: readonly string[]): void {
  checkOutputs(outputs, inputs, { prints: true });
  outliveStandardOutput();
}

/** Runs `write` after what has been printed. If it fails, this says so, sets the exit code and returns false. */
export async function tryWriting(write: (options: OutputOptions) => Promise<void>): Promise<boolean> {
  flush();
  try {
    await interruptible((signal) => write({ signal, onNotice: (notice) => tell(`note: ${notice}`) }));
    return true;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    tellFailure(`error: ${error.message}`);
    return false;
  }
}
