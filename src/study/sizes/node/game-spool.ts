import { createHash } from 'node:crypto';
import { closeSync, constants, fstatSync, ftruncateSync, openSync, readSync, unlinkSync } from 'node:fs';
import { InputError } from '../../../core/input-error.js';
import { writeAll, writing } from '../../../node/descriptors.js';
import type { PlayedGame } from '../../games/dispatcher.js';
import { ENGINE } from '../../games/setup.js';
import type { Tally } from '../../games/tally.js';
import type { Plan } from '../plan.js';
import { makeGameLines, makeGamesHeading, makeGameValues } from '../report/csv.js';
import { type BlockIdentity, migrateBlock, SPOOL_1_SIGNATURE } from './migrate.js';

const SIGNATURE = 'tilelab games 2\n';
const HEAD_BYTES = 28;

interface Block {
  row: number;
  firstGame: number;
  games: number;
  position: number;
  bytes: number;
}

/**
 * Keeps the games of `--games-out` on disk until the study ends, since rows are played in turns but listed one by one.
 * After its signature the spool is a series of blocks:
 *
 *     | row: u32 | games: u32 | bytes: u32 | checksum: 16 bytes | a line for each game ... |
 *
 * The checksum also covers the setup, the seed and the block's first game, so a torn block or another study's is never
 * used. The lines hold no settings, so a new column does not make a stored spool out of date.
 */
export class GameSpool {
  /** For each row, how many games from 0 are here. */
  readonly listed: number[];
  private readonly blocks: Block[][];
  private readonly descriptor: number;
  /** Reused, since V8 lets tens of megabytes of dead buffers pile up. */
  private scratch = Buffer.alloc(0);
  private end = SIGNATURE.length;

  /** Resumes from the games in `path`. A spool that is not `kept` is unlinked at once, so a crash leaves no file. */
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
    if (![SIGNATURE, SPOOL_1_SIGNATURE].some((known) => known.startsWith(signature))) {
      this.close();
      throw new InputError(`${path} is in the way of the list of games, and was left untouched`);
    }
    if (!kept) unlinkSync(path);
    writing(path, () => writeAll(this.descriptor, Buffer.from(SIGNATURE), 0));
    this.load(tallies, signature === SPOOL_1_SIGNATURE);
    writing(path, () => ftruncateSync(this.descriptor, this.end));
  }

  add(row: number, games: readonly PlayedGame[]): void {
    if (games.length > 0) this.append(this.nextBlock(row, games.length), makeGameValues(games));
  }

  /** The games file, piece by piece. */
  *csv(): Generator<string> {
    const blocks = this.blocks.flat();
    const buffer = Buffer.alloc(HEAD_BYTES + blocks.reduce((most, { bytes }) => Math.max(most, bytes), 0));
    yield makeGamesHeading();
    for (const block of blocks) {
      const length = readSync(this.descriptor, buffer, 0, HEAD_BYTES + block.bytes, block.position);
      const lines = buffer.subarray(HEAD_BYTES, length);
      if (!this.checksum(block, lines).equals(buffer.subarray(12, HEAD_BYTES)))
        throw new InputError(`${this.path} was changed while the study ran; run it again to list the games`);
      yield makeGameLines(this.plan.rows[block.row].setup, lines.toString());
    }
  }

  /** Frees the disk space that no later run can use, since on a full disk the reports need it. */
  abandon(): void {
    ftruncateSync(this.descriptor, this.kept ? this.end : 0);
  }

  close(): void {
    closeSync(this.descriptor);
  }

  /** Keeps the stored blocks up to the first that is damaged, or that has games which `tallies` do not count. */
  private load(tallies: readonly Tally[], needsMigration: boolean): void {
    for (let position = this.end; ; ) {
      const head = this.read(position, HEAD_BYTES);
      if (head.length < HEAD_BYTES) return;
      const [row, games, bytes] = [0, 4, 8].map((at) => head.readUInt32LE(at));
      if (row >= tallies.length || this.listed[row] + games > tallies[row].games) return;
      const block = this.nextBlock(row, games);
      const lines = this.read(position + HEAD_BYTES, bytes);
      position += HEAD_BYTES + bytes;
      if (needsMigration) {
        const text = migrateBlock(this.identity(block), lines, head.subarray(12));
        if (text === undefined) return;
        // A migrated block is shorter, so writing it never overwrites one that is still to be read.
        this.append(block, text);
      } else if (this.checksum(block, lines).equals(head.subarray(12))) this.keep(block, bytes);
      else return;
    }
  }

  private nextBlock(row: number, games: number): Block {
    return { row, firstGame: this.listed[row], games, position: this.end, bytes: 0 };
  }

  private append(block: Block, text: string): void {
    if (this.scratch.length < text.length) this.scratch = Buffer.alloc(2 * text.length);
    const lines = this.scratch.subarray(0, this.scratch.write(text));
    const head = Buffer.alloc(HEAD_BYTES);
    for (const [at, value] of [block.row, block.games, lines.length].entries()) head.writeUInt32LE(value, 4 * at);
    this.checksum(block, lines).copy(head, 12);
    writing(this.path, () => {
      writeAll(this.descriptor, head, this.end);
      writeAll(this.descriptor, lines, this.end + HEAD_BYTES);
    });
    this.keep(block, lines.length);
  }

  private keep(block: Block, bytes: number): void {
    this.blocks[block.row].push({ ...block, bytes });
    this.listed[block.row] += block.games;
    this.end += HEAD_BYTES + bytes;
  }

  private identity({ row, firstGame, games }: Block): BlockIdentity {
    return [ENGINE, this.plan.seed, this.plan.rows[row].setup, firstGame, games];
  }

  private checksum(block: Block, lines: Buffer): Buffer {
    return createHash('sha256')
      .update(JSON.stringify(this.identity(block)))
      .update(lines)
      .digest()
      .subarray(0, 16);
  }

  private read(position: number, most: number): Buffer {
    const buffer = Buffer.alloc(Math.max(0, Math.min(most, fstatSync(this.descriptor).size - position)));
    return buffer.subarray(0, readSync(this.descriptor, buffer, 0, buffer.length, position));
  }
}
