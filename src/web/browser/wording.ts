import { grouped } from '../../core/wording.js';

export { grouped };

/** Unlike a message of the library, the page groups a count's digits. */
export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** An error's message, which starts in lower case and has no full stop, as a sentence. */
export function sentenceOf(error: unknown): string {
  const cause = causeOf(error);
  return `${cause.charAt(0).toUpperCase()}${cause.slice(1)}${cause.endsWith('.') ? '' : '.'}`;
}
