import { randomUUID } from 'node:crypto';
import { devNull, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { InputError } from '../../core/input-error.js';
import type { Outputs } from '../../node/check-outputs.js';
import { destinationOf } from '../../node/destination.js';
import { writeOutput } from '../../node/write-output.js';
import type { Plan } from '../plan.js';
import type { Head, PlayedGame } from '../scheduler.js';
import type { Tally } from '../tally.js';
import { writeCheckpoint } from './checkpoint.js';
import { GameSpool } from './game-spool.js';

interface StudyPaths {
  checkpoint?: string;
  gamesOut?: string;
}

const SAVE_MILLISECONDS = 500;

/** All that a study writes, under the names that the caller has for its two paths. */
export function studyOutputs({ checkpoint, gamesOut }: StudyPaths, names: Required<StudyPaths>): Outputs {
  const keepsSpool = checkpoint !== undefined && checkpoint !== devNull && gamesOut !== undefined;
  return {
    [names.checkpoint]: checkpoint,
    [`the games kept beside ${names.checkpoint}`]: keepsSpool ? spoolOf(checkpoint) : undefined,
    [names.gamesOut]: gamesOut,
  };
}

/** A running study's checkpoint and list of games. Once play has begun, a failure of either waits for `finish`. */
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
  ) {
    const { checkpoint, gamesOut } = paths;
    if (gamesOut !== undefined) {
      const path = checkpoint === undefined ? passingSpoolOf(gamesOut) : spoolOf(checkpoint);
      this.spool = new GameSpool(path, checkpoint !== undefined, plan, tallies);
    }
    this.heads = tallies.map((tally, row) => ({ tally, from: this.spool?.listed[row] ?? tally.games }));
  }

  /** Throws, since nothing is lost by stopping before the first game. */
  saveFirst(tallies: readonly Tally[]): void {
    this.write(tallies);
  }

  isSaveDue(): boolean {
    return performance.now() >= this.saveAt;
  }

  save(tallies: readonly Tally[]): void {
    try {
      this.write(tallies);
      this.faults.delete('checkpoint');
    } catch (error) {
      const isNews = !this.faults.has('checkpoint');
      const fault = this.noteFault('checkpoint', error);
      if (isNews) this.onNotice(`${fault}; the study goes on, and will try again`);
    }
  }

  addGames(row: number, games: readonly PlayedGame[]): void {
    if (this.faults.has('gamesOut')) return;
    try {
      this.spool?.add(row, games);
    } catch (error) {
      const fault = this.noteFault('gamesOut', error);
      this.faults.set('gamesOut', `${this.paths.gamesOut} was not written: ${fault}`);
      this.onNotice(`${fault}; the study goes on without listing its games`);
      this.spool?.abandon();
    }
  }

  /** Writes the list of games, and then throws for all that has failed. */
  async finish(signal: AbortSignal | undefined): Promise<void> {
    const { spool, paths, onNotice, faults } = this;
    if (spool && !faults.has('gamesOut')) {
      await writeOutput(paths.gamesOut as string, spool.csv(), { signal, onNotice }).catch((error) =>
        this.noteFault('gamesOut', error),
      );
    }
    if (faults.size > 0) throw new InputError([...faults.values()].join('; '));
  }

  close(): void {
    this.spool?.close();
  }

  private write(tallies: readonly Tally[]): void {
    const started = performance.now();
    try {
      if (this.paths.checkpoint !== undefined) writeCheckpoint(this.paths.checkpoint, this.plan, tallies);
    } finally {
      // On a slow disk, saving must not take over.
      this.saveAt = performance.now() + Math.max(SAVE_MILLISECONDS, 20 * (performance.now() - started));
    }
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

function passingSpoolOf(gamesOut: string): string {
  const destination = destinationOf(gamesOut);
  // The system's folder may be held in memory, so it serves only where the games go to a stream.
  const folder = destination.kind === 'file' ? dirname(destination.realPath) : tmpdir();
  return join(folder, `tilelab-${randomUUID()}.games`);
}
