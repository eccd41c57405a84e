import { randomUUID } from 'node:crypto';
import { devNull, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { InputError } from '../../../core/input-error.js';
import { printable } from '../../../core/wording.js';
import type { Output } from '../../../node/check-outputs.js';
import { destinationOf } from '../../../node/destination.js';
import { fileKind, headAt } from '../../../node/file-kind.js';
import type { FileLock } from '../../../node/file-lock.js';
import { writeOutput } from '../../../node/write-output.js';
import type { Head } from '../../games/batch-schedule.js';
import type { PlayedGame } from '../../games/dispatcher.js';
import { writeCheckpoint } from '../../games/node/checkpoint.js';
import type { Tally } from '../../games/tally.js';
import { studyCommand } from '../command.js';
import type { Plan } from '../plan.js';
import { GameSpool } from './game-spool.js';

interface StudyPaths {
  checkpoint?: string;
  gamesOut?: string;
}

const SAVE_MILLISECONDS = 500;
const GAME_LIST = fileKind('a list of games', /^rows,columns,bot,game,score,/);

/** Every file that a study writes. `names` are what the caller's messages call the two options. */
export function studyOutputs({ checkpoint, gamesOut }: StudyPaths, names: Required<StudyPaths>): Output[] {
  const keepsSpool = checkpoint !== undefined && checkpoint !== devNull && gamesOut !== undefined;
  // The first two need no `kind`: their readers refuse any other file before it is written.
  return [
    { role: names.checkpoint, path: checkpoint },
    { role: `the games kept beside ${names.checkpoint}`, path: keepsSpool ? spoolOf(checkpoint) : undefined },
    { role: names.gamesOut, path: gamesOut, kind: GAME_LIST },
  ];
}

/** A running study's checkpoint and list of games. If writing fails during play, `finish` throws the error. */
export class StudyFiles {
  /** Where each row carries on. */
  readonly heads: Head[];
  private readonly spool: GameSpool | undefined;
  private readonly faults = new Map<keyof StudyPaths, string>();
  private saveAt = 0;

  constructor(
    private readonly paths: StudyPaths,
    private readonly plan: Plan,
    tallies: readonly Tally[],
    private readonly onNotice: (notice: string) => void,
    private readonly lock?: FileLock,
  ) {
    const { checkpoint, gamesOut } = paths;
    if (gamesOut !== undefined) {
      const path = checkpoint === undefined ? temporarySpoolOf(gamesOut) : spoolOf(checkpoint);
      this.spool = new GameSpool(path, checkpoint !== undefined, plan, tallies);
    }
    this.heads = tallies.map((tally, row) => ({ tally, from: this.spool?.listed[row] ?? tally.games }));
  }

  saveOrThrow(tallies: readonly Tally[]): void {
    const { paths, plan } = this;
    const started = performance.now();
    try {
      this.checkLock();
      if (paths.checkpoint !== undefined) writeCheckpoint(paths.checkpoint, plan, studyCommand(plan), tallies);
    } finally {
      // Saving takes at most 5% of the time, even on a slow disk.
      this.saveAt = performance.now() + Math.max(SAVE_MILLISECONDS, 20 * (performance.now() - started));
    }
  }

  isSaveDue(): boolean {
    return performance.now() >= this.saveAt;
  }

  save(tallies: readonly Tally[]): void {
    try {
      this.saveOrThrow(tallies);
      this.faults.delete('checkpoint');
    } catch (error) {
      const isFirstFailure = !this.faults.has('checkpoint');
      const fault = this.noteFault('checkpoint', error);
      if (isFirstFailure) this.onNotice(`${fault}; the study goes on, and will try again`);
    }
  }

  addGames(row: number, games: readonly PlayedGame[]): void {
    if (this.faults.has('gamesOut')) return;
    try {
      this.checkLock();
      this.spool?.add(row, games);
    } catch (error) {
      const fault = this.noteFault('gamesOut', error);
      this.faults.set('gamesOut', `${this.paths.gamesOut} was not written: ${fault}`);
      this.onNotice(`${fault}; the study goes on without listing its games`);
      if (this.lock?.isHeld() !== false) this.spool?.abandon();
    }
  }

  /** Writes the list of games, and then throws for all that has failed. */
  async finish(isPartial: boolean, signal: AbortSignal | undefined): Promise<void> {
    const { spool, paths, onNotice, faults } = this;
    if (spool && !faults.has('gamesOut')) {
      const path = this.listPath(paths.gamesOut as string, isPartial);
      const written = writeOutput(path, GAME_LIST, spool.csv(), { signal, onNotice });
      await written.catch((error) => this.noteFault('gamesOut', error));
    }
    if (faults.size > 0) throw new InputError([...faults.values()].join('; '));
  }

  close(): void {
    this.spool?.close();
  }

  /** A stopped study's games never replace an earlier list, which may be complete. */
  private listPath(path: string, isPartial: boolean): string {
    if (!isPartial || destinationOf(path).kind !== 'file' || headAt(path) === undefined) return path;
    const beside = path.replace(/(\.\w+)?$/, '.partial$1');
    this.onNotice(`${printable(path)} holds a list of games, so this partial one goes to ${printable(beside)}`);
    return beside;
  }

  private checkLock(): void {
    if (this.lock?.isHeld() === false) throw new InputError(`another study has taken over ${this.paths.checkpoint}`);
  }

  private noteFault(output: keyof StudyPaths, error: unknown): string {
    if (!(error instanceof InputError)) throw error;
    this.faults.set(output, error.message);
    return error.message;
  }
}

function spoolOf(checkpoint: string): string {
  return `${checkpoint}.games`;
}

function temporarySpoolOf(gamesOut: string): string {
  const destination = destinationOf(gamesOut);
  // The system's temporary folder may be held in memory, so it is used only if the games go to a stream.
  const folder = destination.kind === 'file' ? dirname(destination.realPath) : tmpdir();
  return join(folder, `tilelab-${randomUUID()}.games`);
}
