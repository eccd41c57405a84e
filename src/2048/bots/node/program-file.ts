// What `exec:COMMAND` names: the command's words, and the files among them.
import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { split } from 'shlex';
import { blaming, InputError } from '../../../core/input-error.js';
import { printable } from '../../../core/wording.js';
import { fileChunks } from '../../../node/descriptors.js';
import { PROGRAM_PREFIX } from '../program.js';
import { type BotFile, type Command, hashOf } from './bot-file.js';

/** Its hash covers the words and the files' contents, so a copy in another folder has the same. */
export function readProgram(name: string): BotFile {
  const words = wordsOf(name);
  const files = Object.fromEntries(filesIn(words).map((path) => [resolve(path), hashOfFile(name, resolve(path))]));
  const hash = hashOf(JSON.stringify([words, Object.values(files)]));
  return { name, path: words[0], hash, command: { words, files } };
}

export function wordsOf(name: string): string[] {
  let words: string[];
  try {
    words = split(name.slice(PROGRAM_PREFIX.length));
  } catch {
    throw new InputError(`the command in ${printable(name)} ends inside a quote, or with a backslash`);
  }
  if (words[0]) return words;
  throw new InputError(`a command must follow ${PROGRAM_PREFIX}, as in '${PROGRAM_PREFIX}python3 bot.py'`);
}

/** The program if it is given by a path, and each argument or value of `--flag=VALUE` that names a file. */
export function filesIn([program, ...args]: readonly string[]): string[] {
  const values = args.flatMap((word) => [word, word.slice(word.indexOf('=') + 1)]);
  return [...new Set(/[/\\]/.test(program) ? [program, ...values] : values)].filter(isFile);
}

export function checkFilesUnchanged(name: string, { files }: Command): void {
  const changed = Object.keys(files).find((path) => hashOfFile(name, path) !== files[path]);
  if (changed) throw new InputError(`was changed after it had been loaded, in ${printable(changed)}`);
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false; // a word may be anything, such as a whole script
  }
}

/** Piece by piece, since a network's weights may be larger than a buffer can be. */
function hashOfFile(name: string, path: string): string {
  const hash = createHash('sha256');
  blaming(printable(`cannot read ${path}, which the bot ${name} names: `), () => {
    for (const piece of fileChunks(path)) hash.update(piece);
  });
  return hash.digest('hex');
}
