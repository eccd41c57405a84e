/** Bad input or settings. The message names the cause; `line` counts from 1 and is absent where no line is to blame. */
export class InputError extends Error {
  override readonly name = 'InputError';
  readonly line: number | undefined;

  constructor(message: string, line?: number) {
    super(message);
    this.line = line;
  }
}

/** Returns `value` if it is a whole number from `min` to `max`. `what` names it in the error. */
export function checkWhole(value: unknown, what: string, min: number, max: number): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max) return value;
  const found = typeof value === 'string' ? JSON.stringify(value) : String(value);
  throw new InputError(`${what} must be a whole number from ${min} to ${max}, not ${found}`);
}

/** Runs a check that does not know where its value came from, and adds that to its error: a prefix, or a line. */
export function blaming<T>(place: string | number, check: () => T): T {
  try {
    return check();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw typeof place === 'number' ? new InputError(error.message, place) : new InputError(place + error.message);
  }
}
