// The name of a bot that is a program, `exec:COMMAND`. external/ runs the program.
import { printable } from '../../core/wording.js';

export const PROGRAM_PREFIX = 'exec:';

const INTERPRETERS: Record<string, string> = { py: 'python3', rb: 'ruby', pl: 'perl', sh: 'sh', jar: 'java -jar' };
const SOURCE_ENDING = /\.(c|cc|cpp|cs|go|rs)$/;

export function isProgramName(name: unknown): boolean {
  return typeof name === 'string' && name.startsWith(PROGRAM_PREFIX);
}

export function looksLikeCommand(name: string): boolean {
  return /^[^./\\]+ /.test(name);
}

/** Tells a user who named a file that is not JavaScript how to run it as a program. */
export function programAdvice(path: string): string {
  const command = printable(commandFor(path.replace(SOURCE_ENDING, ''))).replaceAll("'", "'\\''");
  const first = SOURCE_ENDING.test(path) ? 'compile it and ' : '';
  return `to run it as a program, ${first}write '${PROGRAM_PREFIX}${command}'`;
}

function commandFor(file: string): string {
  if (looksLikeCommand(file)) return file;
  const interpreter = Object.entries(INTERPRETERS).find(([ending]) => file.endsWith(`.${ending}`))?.[1];
  const path = interpreter || /[/\\]/.test(file) ? file : `./${file}`;
  const word = /[\s'"]/.test(path) ? `"${path.replaceAll('"', '\\"')}"` : path;
  return interpreter ? `${interpreter} ${word}` : word;
}
