// The replay files of 2048verse.com: docs/storage.md#files-from-apps describes them.

import { InputError } from '../../core/input-error.js';
import { isFence } from '../../core/text/characters.js';
import { encodingOf } from '../../core/text/encoding.js';
import { joined } from '../../core/text/head.js';
import { MAX_TEXT_LENGTH, tooLong } from '../../core/text/text-lines.js';
import { counted, quoted } from '../../core/wording.js';
import type { Key } from '../rules/move.js';
import { classicOn } from '../rules/rules.js';
import { checkSize } from '../rules/size.js';
import type { Move } from './session.js';
import { type PlayerSteps, SessionPlayer } from './session-player.js';

const DIGITS =
  '0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ' +
  'ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖ×ØÙÚÛÜÝÞßàáâãäåæçèéêëìíîïðñòóôõö÷øùúûüýþÿ¤¾';
const RECORD_LENGTH = 3;
const STARTING_TILES = 2;
const KEY_OF_CODE: Key[] = ['U', 'D', 'L', 'R'];
const TILE_OF_CODE = [2, 4];
/** A time is a base and up to 255 steps, in one of eight scales. */
const TIME_BASES = [0, 256, 1024, 4096, 16384, 65536, 266734, 1053166];
const TIME_STEPS = [1, 3, 12, 48, 192, 768, 3072, 12288];
const UNKNOWN_TIME = 0x7ff;
const OPENING = /^[^\S\r\n]*(\d+)x(\d+)-[^_\r\n]*_/m;

export function* readVerse(pieces: Iterable<Uint8Array>): PlayerSteps {
  const text = textOfVerse(readAll(pieces));
  const opening = OPENING.exec(text);
  if (!opening) throw new InputError('a 2048verse file begins with its size, its mode and a _, such as 4x4-1_', 1);
  const [start, end] = [opening.index + opening[0].length, endOfData(text)];
  let at = start;
  try {
    // A wrong encoding also makes moves illegal, so every character is checked first, to report the real cause.
    for (; at < end; at++) if (!isSpace(text[at])) digitOf(text[at]);
    at = start;
    const player = new SessionPlayer(classicOn(checkSize({ rows: Number(opening[1]), columns: Number(opening[2]) })));
    let [digits, record] = [0, 0];
    for (; at < end; at++) {
      if (isSpace(text[at])) continue;
      record = (record << 7) | digitOf(text[at]);
      if (++digits % RECORD_LENGTH > 0) continue;
      const records = digits / RECORD_LENGTH;
      const move = moveOf(record, records);
      if (records > STARTING_TILES) player.playFromApp(move);
      else player.place(move.tile);
      if (records >= STARTING_TILES) yield player;
      record = 0;
    }
    if (digits < STARTING_TILES * RECORD_LENGTH)
      throw new InputError('the file is cut off before its starting tiles end');
    if (digits % RECORD_LENGTH > 0)
      throw new InputError(`the file is cut off inside the record after ${counted(player.movesPlayed, 'move')}`);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(error.message, text.slice(0, at).split(/\r\n?|\n/).length);
  }
}

function readAll(pieces: Iterable<Uint8Array>): Uint8Array {
  const copies: Uint8Array[] = [];
  let length = 0;
  for (const piece of pieces) {
    length += piece.length;
    if (length > MAX_TEXT_LENGTH) throw tooLong(1);
    copies.push(new Uint8Array(piece));
  }
  return joined(copies);
}

/** The site writes Latin-1, which is almost never valid UTF-8. Text from an editor or a clipboard is Unicode. */
export function textOfVerse(bytes: Uint8Array): string {
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes).normalize();
  } catch {
    return new TextDecoder('latin1').decode(bytes);
  }
}

/** Where the data ends, leaving out a closing Markdown fence or a Ctrl-Z. */
function endOfData(text: string): number {
  const data = text.replaceAll('\x1a', ' ').trimEnd();
  const lastLine = Math.max(data.lastIndexOf('\n'), data.lastIndexOf('\r')) + 1;
  return isFence(data.slice(lastLine, lastLine + 200)) ? lastLine : data.length;
}

/** White space is skipped, since a mail program may have wrapped the long line. */
const isSpace = (character: string): boolean => /\s/.test(character);

function digitOf(character: string): number {
  const digit = DIGITS.indexOf(character);
  if (digit >= 0) return digit;
  throw new InputError(
    `${quoted(character)} is no digit of a 2048verse file: it is damaged, or was opened in another encoding ` +
      'than Latin-1 and then saved or copied; use the file as it was downloaded',
  );
}

/** From the lowest bit: 2 for the key, 2 for the tile, 3 for its column, 3 for its row, and 11 for the time. */
function moveOf(record: number, ordinal: number): Move {
  const value = TILE_OF_CODE[(record >> 2) & 3];
  if (!value) throw new InputError(`record ${ordinal} holds a tile that is neither 2 nor 4, so the file is damaged`);
  const move: Move = {
    key: KEY_OF_CODE[record & 3],
    tile: { row: (record >> 7) & 7, column: (record >> 4) & 7, value },
  };
  const time = record >> 10;
  if (time !== UNKNOWN_TIME) move.ms = TIME_BASES[time & 7] + TIME_STEPS[time & 7] * (time >> 3);
  return move;
}
