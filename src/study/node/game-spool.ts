import { createHash } from 'node:crypto';
import { closeSync, constants, fstatSync, ftruncateSync, openSync, readSync, unlinkSync } from 'node:fs';
import { InputError } from '../../core/input-error.js';
import { writeAll, writing } from '../../node/descriptors.js';
import type { Plan } from '../plan.js';
import { GAMES_HEADING, makeGameLines, withNewTilesColumn } from '../report/csv.js';
import type { PlayedGame } from '../scheduler.js';
import { ENGINE, withoutBotVersion } from '../setup.js';
import type { Tally } from '../tally.js';

const SIGNATURE = 'tilelab games 1\n';
const HEAD_BYTES = 28;

interface Block {
  row: number;
  firstGame: number;
  games: number;
  position: number;
  bytes: number;
  /** Written by the first release, whose lines end before `newTiles`. */
  isOld: boolean;
}

/**
 * Keeps the lines of a games file on disk until the study ends, since rows take turns but are listed one by one.
 * After its signature the spool is a series of blocks, in the order of merging:
 *
 *     | row: u32 | games: u32 | bytes: u32 | checksum: 16 bytes | CSV lines ... |
 *
 * The checksum also covers the study and the block's first game, so a torn or foreign block is never taken up.
 * It covers the names of the columns and `botVersion` too, except in an old block.
 */
export class GameSpool {
  /** For each row, how many games from 0 are here. */
  readonly listed: number[];
  private readonly blocks: Block[][];
  private readonly descriptor: number;
  /** Reused, since V8 lets tens of megabytes of dead buffers pile up. */
  private scratch = Buffer.alloc(0);
  private end = SIGNATURE.length;

  /** Takes up what `path` holds of the games in `tallies`. Unless it is to be `kept`, no crash can leave it behind. */
  constructor(
    private readonly path: string,
    private readonly kept: boolean,
    private readonly plan: Plan,
    tallies: readonly Tally[],
  ) {
    this.listed = plan.rows.map(() => 0);
    this.blocks = plan.rows.map(() => []);
    this.descriptor = writing(path, () => openSync(path, constants.O_RDWR | constants.O_CREAT));
    const signature = this.read(0, SIGNATURE.length).toString();
    if (!SIGNATURE.startsWith(signature)) {
      this.close();
      throw new InputError(`${path} is in the way of the list of games, and was left untouched`);
    }
    if (!kept) unlinkSync(path);
    while (signature === SIGNATURE && this.takeUpBlock(tallies));
    writing(path, () => {
      ftruncateSync(this.descriptor, this.end);
      writeAll(this.descriptor, Buffer.from(SIGNATURE), 0);
    });
  }

  add(row: number, games: readonly PlayedGame[]): void {
    const text = makeGameLines(this.plan.rows[row].setup, games);
    if (this.scratch.length < Buffer.byteLength(text)) this.scratch = Buffer.alloc(2 * Buffer.byteLength(text));
    const lines = this.scratch.subarray(0, this.scratch.write(text));
    const head = Buffer.alloc(HEAD_BYTES);
    for (const [at, value] of [row, games.length, lines.length].entries()) head.writeUInt32LE(value, 4 * at);
    this.checksum({ row, firstGame: this.listed[row], games: games.length, isOld: false }, lines).copy(head, 12);
    writing(this.path, () => {
      writeAll(this.descriptor, head, this.end);
      writeAll(this.descriptor, lines, this.end + HEAD_BYTES);
    });
    this.note(row, games.length, lines.length, false);
  }

  /** The games file, piece by piece. Each piece is valid until the next. */
  *csv(): Generator<string | Uint8Array> {
    const blocks = this.blocks.flat();
    const buffer = Buffer.alloc(HEAD_BYTES + blocks.reduce((most, { bytes }) => Math.max(most, bytes), 0));
    yield GAMES_HEADING;
    for (const block of blocks) {
      const { row, position, bytes, isOld } = block;
      const length = readSync(this.descriptor, buffer, 0, HEAD_BYTES + bytes, position);
      const lines = buffer.subarray(HEAD_BYTES, length);
      if (!this.checksum(block, lines).equals(buffer.subarray(12, HEAD_BYTES)))
        throw new InputError(`${this.path} was changed while the study ran; run it again to list the games`);
      yield isOld ? withNewTilesColumn(lines.toString(), this.plan.rows[row].setup) : lines;
    }
  }

  /** Gives back the room that no later run can use, since on a full disk the reports need it. */
  abandon(): void {
    ftruncateSync(this.descriptor, this.kept ? this.end : 0);
  }

  close(): void {
    closeSync(this.descriptor);
  }

  private takeUpBlock(tallies: readonly Tally[]): boolean {
    const head = this.read(this.end, HEAD_BYTES);
    if (head.length < HEAD_BYTES) return false;
    const [row, games, bytes] = [0, 4, 8].map((at) => head.readUInt32LE(at));
    if (row >= tallies.length || this.listed[row] + games > tallies[row].games) return false;
    const lines = this.read(this.end + HEAD_BYTES, bytes);
    const block = { row, firstGame: this.listed[row], games };
    const isOld = [false, true].find((old) => this.checksum({ ...block, isOld: old }, lines).equals(head.subarray(12)));
    if (isOld === undefined) return false;
    this.note(row, games, bytes, isOld);
    return true;
  }

  private note(row: number, games: number, bytes: number, isOld: boolean): void {
    this.blocks[row].push({ row, firstGame: this.listed[row], games, position: this.end, bytes, isOld });
    this.listed[row] += games;
    this.end += HEAD_BYTES + bytes;
  }

  private checksum({ row, firstGame, games, isOld }: Omit<Block, 'position' | 'bytes'>, lines: Buffer): Buffer {
    const { setup } = this.plan.rows[row];
    const identity = JSON.stringify([
      ENGINE,
      this.plan.seed,
      isOld ? withoutBotVersion(setup) : setup,
      firstGame,
      games,
    ]);
    return createHash('sha256')
      .update(isOld ? identity : identity + GAMES_HEADING)
      .update(lines)
      .digest()
      .subarray(0, 16);
  }

  private read(position: number, most: number): Buffer {
    const buffer = Buffer.alloc(Math.max(0, Math.min(most, fstatSync(this.descriptor).size - position)));
    return buffer.subarray(0, readSync(this.descriptor, buffer, 0, buffer.length, position));
  }
}
