/** Bad input or settings. The message names the cause; `line` counts from 1 and is absent where no line is to blame. */
export class InputError extends Error {
  override readonly name = 'InputError';
  readonly line: number | undefined;

  constructor(message: string, line?: number) {
    super(message);
    this.line = line;
  }
}

/** Formats any value for a message. JSON.stringify alone throws on a BigInt or a cycle, and shows NaN as null. */
export function shown(value: unknown): string {
  if (typeof value === 'bigint') return `the BigInt ${value}n`;
  if (typeof value !== 'string' && typeof value !== 'object') return String(value);
  try {
    return JSON.stringify(value);
  } catch {
    return Array.isArray(value) ? 'a list' : 'an object';
  }
}

/** Returns `value` if it is a whole number from `min` to `max`. `what` names it in the error. */
export function checkWhole(value: unknown, what: string, min: number, max: number): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max) return value;
  throw new InputError(`${what} must be a whole number from ${min} to ${max}, not ${shown(value)}`);
}

/** Refuses a number or a string given as settings, which would otherwise be read as an empty object. */
export function checkObject<T>(value: T, what = 'the settings'): T {
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value;
  throw new InputError(`${what} must be an object, not ${shown(value)}`);
}

/** As `checkObject`, for a second argument that may be left out. `list.map(call)` passes an index there. */
export function checkOptions<T extends object>(value: T | undefined): Partial<T> {
  return Number.isInteger(value) ? {} : checkObject(value ?? {}, 'the options');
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
