import { grouped } from '../../core/wording.js';

export { grouped };

/** Like the library's `counted`, but with the digits grouped: "1,200 moves". */
export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** An error's message, which starts in lower case and has no full stop, as a sentence. */
export function sentenceOf(error: unknown): string {
  const cause = messageOf(error);
  return `${cause.charAt(0).toUpperCase()}${cause.slice(1)}${/[.?]$/.test(cause) ? '' : '.'}`;
}

/** Runs an action, and gives the error that it throws as a sentence. */
export function faultOf(action: () => unknown): string | undefined {
  try {
    action();
  } catch (error) {
    return sentenceOf(error);
  }
}
