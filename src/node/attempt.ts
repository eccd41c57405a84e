/** Undefined if `call` throws. It is for a call whose failure is an answer, or cannot be acted on. */
export function attempt<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch {
    return undefined;
  }
}
