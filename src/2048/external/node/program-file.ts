// What `exec:COMMAND` names: the command's words, and the files among them.
import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { split } from 'shlex';
import { blaming, InputError } from '../../../core/input-error.js';
import { printable } from '../../../core/wording.js';
import { attempt } from '../../../node/attempt.js';
import { fileChunks } from '../../../node/descriptors.js';
import { PROGRAM_PREFIX } from '../../bots/program.js';
import { type BotFile, type Command, hashOf } from './bot-file.js';

/** Its hash covers the words and the files' contents, so a copy in another folder has the same. */
export function readProgram(name: string): BotFile {
  const words = wordsOf(name);
  const files = Object.fromEntries(filesIn(words).map((path) => [resolve(path), hashOfFile(name, resolve(path))]));
  const hash = hashOf(JSON.stringify([words, Object.values(files)]));
  return { name, path: words[0], hash, command: { words, files } };
}

export function wordsOf(name: string): string[] {
  const words = attempt(() => splitCommand(name.slice(PROGRAM_PREFIX.length)));
  if (!words) throw new InputError(`the command in ${printable(name)} ends inside a quote, or with a backslash`);
  if (words[0]) return words;
  throw new InputError(`a command must follow ${PROGRAM_PREFIX}, as in '${PROGRAM_PREFIX}python3 bot.py'`);
}

/**
 * Splits as a shell would, except for the backslashes of a path such as `.\bot.exe`. On Windows no backslash is
 * an escape. Elsewhere, one before a letter, a digit or a dot is not.
 */
export function splitCommand(command: string, platform = process.platform): string[] {
  const backslashes = platform === 'win32' ? /\\/g : /\\\\|\\(?=[\p{L}\d._])/gu;
  // No argument can hold a NUL, so it can stand in for a backslash while the words are split.
  const masked = command.replace(backslashes, (found) => (found.length === 1 ? '\0' : found));
  return split(masked).map((word) => word.replaceAll('\0', '\\'));
}

/** The program if it is given by a path, and each argument or value of `--flag=VALUE` that names a file. */
export function filesIn([program, ...args]: readonly string[]): string[] {
  const values = args.flatMap((word) => [word, word.slice(word.indexOf('=') + 1)]);
  // A word may be anything, such as a whole script, which is too long to be a file's name.
  const isFile = (word: string): boolean | undefined => attempt(() => statSync(word).isFile());
  return [...new Set(/[/\\]/.test(program) ? [program, ...values] : values)].filter(isFile);
}

export function checkFilesUnchanged(name: string, { files }: Command): void {
  const changed = Object.keys(files).find((path) => hashOfFile(name, path) !== files[path]);
  if (changed) throw new InputError(`was changed after it had been loaded, in ${printable(changed)}`);
}

/** Reads in pieces, since a network's weights may be larger than a buffer can be. */
function hashOfFile(name: string, path: string): string {
  const hash = createHash('sha256');
  blaming(printable(`cannot read ${path}, which the bot ${name} names: `), () => {
    for (const piece of fileChunks(path)) hash.update(piece);
  });
  return hash.digest('hex');
}
