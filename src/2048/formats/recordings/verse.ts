// The replay files of 2048verse.com: docs/storage.md#files-from-apps describes them.

import { InputError } from '../../../core/input-error.js';
import { range } from '../../../core/lists.js';
import { isFence } from '../../../core/text/characters.js';
import { encodingOf } from '../../../core/text/encoding.js';
import { joined } from '../../../core/text/head.js';
import { MAX_TEXT_LENGTH, tooLong } from '../../../core/text/text-lines.js';
import { counted, quoted } from '../../../core/wording.js';
import type { Key } from '../../rules/move.js';
import { classicOn } from '../../rules/rules.js';
import { checkSize } from '../../rules/size.js';
import { VERSE_OPENING } from '../form.js';
import { type FoundGame, foundGame } from '../found-game.js';
import type { Move, Session } from '../session.js';
import { SessionPlayer } from '../session-player.js';

const DIGITS =
  '0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ' +
  'ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖ×ØÙÚÛÜÝÞßàáâãäåæçèéêëìíîïðñòóôõö÷øùúûüýþÿ¤¾';
/** The older form's are printable ASCII, and then the start of the upper half of code page 850. */
const OLD_DIGITS = `${String.fromCharCode(...range(0x20, 0x7f))}ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒá`;
const OLD_KEY_OF_CODE: Key[] = ['U', 'R', 'D', 'L'];
const STARTING_TILES = 2;
const KEY_OF_CODE: Key[] = ['U', 'D', 'L', 'R'];
const TILE_OF_CODE = [2, 4];
/** A time is a base and up to 255 steps, in one of eight scales. */
const TIME_BASES = [0, 256, 1024, 4096, 16384, 65536, 266734, 1053166];
const TIME_STEPS = [1, 3, 12, 48, 192, 768, 3072, 12288];
const UNKNOWN_TIME = 0x7ff;

/** Each game begins on a line of its own. */
export function* readVerse(pieces: Iterable<Uint8Array>): Generator<FoundGame, void> {
  const text = textOfVerse(readAll(pieces));
  const openings = [...text.matchAll(new RegExp(VERSE_OPENING, 'gm'))];
  let [line, passed] = [1, 0];
  for (const [at, opening] of openings.entries()) {
    line += linesIn(text.slice(passed, opening.index));
    passed = opening.index;
    const data = text.slice(opening.index + opening[0].length, openings[at + 1]?.index);
    yield foundGame({ line }, () => ({ session: sessionOf(opening, data.slice(0, endOfData(data)), line) }));
  }
}

function sessionOf([, rows, columns]: RegExpExecArray, data: string, firstLine: number): Session {
  const isOld = rows === undefined;
  const [digits, recordLength] = isOld ? [OLD_DIGITS, 1] : [DIGITS, 3];
  // A mail program may have wrapped the long line, but in the older form a space is a digit.
  const isSkipped = (character: string): boolean => /\s/.test(character) && !digits.includes(character);
  let at = 0;
  try {
    // A wrong encoding also makes moves illegal, so every character is checked first, to report the real cause.
    for (; at < data.length; at++) if (!isSkipped(data[at])) digitOf(data[at], digits);
    at = 0;
    const player = new SessionPlayer(classicOn(checkSize({ rows: Number(rows ?? 4), columns: Number(columns ?? 4) })));
    const session: Session = { board: [], moves: [] };
    let [read, record] = [0, 0];
    for (; at < data.length; at++) {
      if (isSkipped(data[at])) continue;
      record = (record << 7) | digitOf(data[at], digits);
      if (++read % recordLength > 0) continue;
      const records = read / recordLength;
      const move = isOld ? oldMoveOf(record) : moveOf(record, records);
      if (records <= STARTING_TILES) player.place(move.tile);
      else player.playFromApp(move);
      if (records <= STARTING_TILES) session.board = player.field.position(0).board;
      else session.moves.push(move);
      record = 0;
    }
    if (read < STARTING_TILES * recordLength) throw new InputError('the file is cut off before its starting tiles end');
    if (read % recordLength === 0) return session;
    throw new InputError(`the file is cut off inside the record after ${counted(player.movesPlayed, 'move')}`);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(error.message, firstLine + linesIn(data.slice(0, at)));
  }
}

const linesIn = (text: string): number => text.split(/\r\n?|\n/).length - 1;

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
    // Windows-1252 has ƒ at this byte, which some versions of Node decode as a control character.
    return new TextDecoder('latin1').decode(bytes).replaceAll('\x83', 'ƒ');
  }
}

/** Where the data ends, leaving out a closing Markdown fence or a Ctrl-Z. */
function endOfData(text: string): number {
  const data = text.replaceAll('\x1a', '\n').replace(/[\r\n]\s*$/, '');
  const lastLine = Math.max(data.lastIndexOf('\n'), data.lastIndexOf('\r')) + 1;
  return isFence(data.slice(lastLine, lastLine + 200)) ? lastLine : data.length;
}

function digitOf(character: string, digits: string): number {
  const digit = digits.indexOf(character);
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

/** From the lowest bit: 2 for the tile's row, 2 for its column, 1 for its value, and 2 for the key. */
function oldMoveOf(record: number): Move {
  const tile = { row: record & 3, column: (record >> 2) & 3, value: TILE_OF_CODE[(record >> 4) & 1] };
  return { key: OLD_KEY_OF_CODE[record >> 5], tile };
}
