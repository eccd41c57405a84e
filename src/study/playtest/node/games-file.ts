// The file in which a collector keeps its games. Lines are only ever added, each batch whole or not at all.
import { closeSync, fdatasyncSync, fstatSync, fsyncSync, ftruncateSync, openSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { HEADING } from '../../../2048/formats/playtests/game.js';
import { type Gathered, gatherGames, isPlaytestLine } from '../../../2048/formats/playtests/read.js';
import { InputError } from '../../../core/input-error.js';
import { encodingOf } from '../../../core/text/encoding.js';
import { jsonValues, withoutTitles } from '../../../core/text/json-values.js';
import { textLines } from '../../../core/text/text-lines.js';
import { printable } from '../../../core/wording.js';
import { attempt } from '../../../node/attempt.js';
import { writeAll, writing } from '../../../node/descriptors.js';

export const MAX_FILE_MEGABYTES = 100;
const MAX_FILE_BYTES = MAX_FILE_MEGABYTES * 2 ** 20;
const FIRST_WORDS = JSON.stringify(HEADING).slice(0, -1);

/**
 * The file is opened anew for each use. If it was moved, removed or edited meanwhile, it is read again, so that no
 * move is acknowledged into a file that has lost its name or its earlier lines.
 */
export class GamesFile {
  /** The file as it was last left. */
  private stamp: string | undefined;

  constructor(
    private readonly path: string,
    /** Gets the games whenever the file has been read. */
    private readonly onRead: (games: Gathered[]) => void,
  ) {}

  /** Appends what `makeLines` gives, which runs after any `onRead`. The lines are on disk when this returns. */
  append(makeLines: () => string): void {
    writing(this.path, () => {
      const descriptor = openSync(this.path, 'a+');
      try {
        if (stampOf(descriptor) !== this.stamp) this.read(descriptor);
        this.write(descriptor, Buffer.from(makeLines()));
      } finally {
        closeSync(descriptor);
      }
    });
  }

  private write(descriptor: number, bytes: Uint8Array): void {
    if (bytes.length === 0) return;
    const { size } = fstatSync(descriptor);
    this.checkSize(size + bytes.length);
    this.stamp = undefined;
    try {
      writeAll(descriptor, bytes);
      fdatasyncSync(descriptor);
    } catch (error) {
      ftruncateSync(descriptor, size);
      this.stamp = stampOf(descriptor);
      throw error;
    }
    this.stamp = stampOf(descriptor);
  }

  private read(descriptor: number): void {
    this.checkSize(fstatSync(descriptor).size);
    const bytes = readFileSync(descriptor);
    const whole = withoutCutLine(bytes);
    const games = this.gamesIn(whole, bytes);
    if (whole.length < bytes.length) ftruncateSync(descriptor, whole.length);
    if (whole.length > 0 && whole.at(-1) !== 10) writeAll(descriptor, Buffer.from('\n'));
    // A collector that was killed may have left lines in the system's cache, and a new file's name is there too.
    fdatasyncSync(descriptor);
    attempt(() => syncFolder(dirname(this.path)));
    this.onRead(games);
    this.stamp = stampOf(descriptor);
  }

  private gamesIn(whole: Buffer, all: Buffer): Gathered[] {
    const name = printable(this.path);
    const values = () => withoutTitles(jsonValues(textLines(whole), false));
    const [first] = values();
    const isOurs = first ? isPlaytestLine(first.value) : FIRST_WORDS.startsWith(headOf(all));
    if (!isOurs)
      throw new InputError(`${name} exists and is not a playtest's file, so it is left as it is; name another file`);
    if (encodingOf(all) !== 'utf-8') throw new InputError(`${name} was saved as UTF-16; save it as UTF-8 to add to it`);
    const games = gatherGames(values());
    const { fault } = games.find((game) => game.fault) ?? {};
    if (fault) throw new InputError(`${name}:${fault.line}: ${fault.message}; mend the file, or name another`);
    return games;
  }

  private checkSize(bytes: number): void {
    if (bytes > MAX_FILE_BYTES)
      throw new InputError(`${printable(this.path)} is full at ${MAX_FILE_MEGABYTES} MB; move it away to begin anew`);
  }
}

/** A write that was cut short was never acknowledged, and its tester's page sends it again. */
function withoutCutLine(bytes: Buffer): Buffer {
  const end = bytes.lastIndexOf('\n') + 1;
  const last = bytes.toString('utf8', end);
  const isCut = /^(?:\0|\{(?:"|$))/.test(last) && !last.includes('\r') && attempt(() => JSON.parse(last)) === undefined;
  return isCut ? bytes.subarray(0, end) : bytes;
}

function headOf(bytes: Buffer): string {
  return bytes.toString('utf8', 0, FIRST_WORDS.length).trim();
}

function stampOf(descriptor: number): string {
  const { ino, size, mtimeNs } = fstatSync(descriptor, { bigint: true });
  return `${ino} ${size} ${mtimeNs}`;
}

function syncFolder(path: string): void {
  const descriptor = openSync(path, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
