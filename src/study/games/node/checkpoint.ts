// A checkpoint is lines of JSON: a heading, then each row's tally. Should the file ever be cut short, the rows that
// were lost are played again, with the same results.

import { existsSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { isProgramName } from '../../../2048/bots/program.js';
import { filesIn, wordsOf } from '../../../2048/external/node/program-file.js';
import { SETTINGS } from '../../../2048/rules/settings.js';
import { blaming, InputError } from '../../../core/input-error.js';
import { textOf } from '../../../core/text/encoding.js';
import { printable } from '../../../core/wording.js';
import { attempt } from '../../../node/attempt.js';
import { destinationOf } from '../../../node/destination.js';
import { type FileLock, lockFile } from '../../../node/file-lock.js';
import { readChecked } from '../../../node/read-file.js';
import { writeWholeFile } from '../../../node/whole-file.js';
import { ENGINE, type Games, type Setup } from '../setup.js';
import { isTally, NO_GAMES, type Tally } from '../tally.js';

interface Heading {
  tilelab: 'checkpoint';
  format: number;
  engine: number;
  seed: number;
  setups: Setup[];
  /** For people and for error messages. */
  command: string;
}

export interface Checkpoint {
  path: string;
  heading: Heading;
  tallies: Tally[];
}

const FORMAT = 1;
const OPENING = '{"tilelab":"checkpoint"';
/** The length of Node's longest string, so no study can have written more. */
const MOST_BYTES = 2 ** 29;
const ANOTHER_VERSION = 'another version of the bot';
/** What a message calls a difference in each part of a setup. */
const DIFFERENCES = Object.entries({
  rows: 'other sizes',
  columns: 'other sizes',
  bot: 'other bots',
  botHash: ANOTHER_VERSION,
  botVersion: 'another version of a file that the bot imports',
  // In this order a setting comes before those whose defaults it changes.
  ...Object.fromEntries(Object.entries(SETTINGS).map(([name, { noun }]) => [name, `another ${noun}`])),
  spawn: 'other spawn odds',
});

/** Keeps other studies from writing the checkpoint. */
export function lockCheckpoint(path: string): Promise<FileLock> {
  const destination = destinationOf(path);
  if (destination.kind !== 'file') throw new InputError(`the checkpoint must be a file, but ${path} is a stream`);
  return lockFile(
    destination.realPath,
    `${path} is in use by another study; let that one end, or name another checkpoint`,
  );
}

/** Undefined if there is nothing to carry on from. */
export function readCheckpoint(path: string): Checkpoint | undefined {
  if (!existsSync(path)) return undefined;
  const [first, ...rest] = readText(path).split('\n');
  const heading = parsed(first) as Heading | undefined;
  const isTornHeading = rest.length === 0 && !heading && (first.startsWith(OPENING) || OPENING.startsWith(first));
  if (isTornHeading) return undefined;
  if (heading?.tilelab !== 'checkpoint') throw unusable(path, 'is not a checkpoint');
  if (heading.format !== FORMAT)
    throw unusable(path, `has checkpoint format ${heading.format}, but this tilelab reads format ${FORMAT}`);
  if (heading.engine !== ENGINE)
    throw unusable(path, `is from engine ${heading.engine}, whose games differ from those of engine ${ENGINE}`);
  if (!Array.isArray(heading.setups) || !Number.isInteger(heading.seed))
    throw unusable(path, 'has a damaged first line');
  const tallies = heading.setups.map((_, row) => {
    const line = parsed(rest[row]) as { row: number; tally: unknown } | undefined;
    return line?.row === row && isTally(line.tally) ? line.tally : NO_GAMES;
  });
  return { path, heading, tallies };
}

/** Refuses a checkpoint that this plan cannot carry on from. */
export function checkCheckpoint({ path, heading, tallies }: Checkpoint, plan: Games): void {
  const stored = migrateSetups(heading.setups, plan);
  const setups = plan.rows.map(({ setup }) => setup);
  if (heading.seed !== plan.seed || !isDeepStrictEqual(stored, setups)) {
    const valuesIn = (all: Setup[], key: string): string => String([...new Set(all.map((one) => one?.[key as 'bot']))]);
    const [, other] = DIFFERENCES.find(([key]) => valuesIn(setups, key) !== valuesIn(stored, key)) ?? DIFFERENCES[0];
    const difference = heading.seed === plan.seed ? other : 'another seed';
    const note = difference === ANOTHER_VERSION ? changedPrograms(heading, plan) : '';
    throw unusable(path, `is from a study with ${difference} (${printable(String(heading.command))})${note}`);
  }
  const played = Math.max(...tallies.map(({ games }) => games));
  if (played > plan.games)
    throw unusable(path, `already holds ${played} games in a row, more than the ${plan.games} asked for`);
}

export function writeCheckpoint(path: string, plan: Games, command: string, tallies: readonly Tally[]): void {
  const setups = plan.rows.map(({ setup }) => setup);
  const heading: Heading = { tilelab: 'checkpoint', format: FORMAT, engine: ENGINE, seed: plan.seed, setups, command };
  const lines = [heading, ...tallies.map((tally, row) => ({ row, tally }))];
  writeWholeFile(path, [lines.map((line) => `${JSON.stringify(line)}\n`).join('')]);
}

/** The first release stored no `botVersion`. Such a setup takes it from the plan's row, if the bot's hash is the same. */
function migrateSetups(setups: readonly Setup[], plan: Games): Setup[] {
  return setups.map((setup, row) => {
    const { botHash, botVersion } = plan.rows[row]?.setup ?? {};
    return botVersion !== undefined && setup?.botHash === botHash ? { botVersion, ...setup } : setup;
  });
}

/** Lists the files in each changed program's version. Few would guess that the current folder or a log file counts. */
function changedPrograms({ setups }: Heading, { ownBots }: Games): string {
  const notes = ownBots.map(({ name, hash }) => {
    if (!isProgramName(name) || setups.some((setup) => setup?.botHash === hash)) return '';
    const files = filesIn(wordsOf(name)).join(', ') || 'none';
    return `. The version of ${name} covers the files that it names, which from this folder are: ${files}`;
  });
  return printable(notes.join(''));
}

function readText(path: string): string {
  const checkHead = (head: Uint8Array, leastSize: number): void => {
    if (!textOf(head).includes('"checkpoint"') || leastSize > MOST_BYTES)
      throw new InputError('it is not a checkpoint, and was left untouched');
  };
  return textOf(blaming(`cannot read the checkpoint ${path}: `, () => readChecked(path, checkHead)));
}

function parsed(line: string | undefined): unknown {
  return attempt(() => JSON.parse(line ?? ''));
}

function unusable(path: string, cause: string): InputError {
  return new InputError(`${path} ${cause}. It was left untouched; name another checkpoint to start afresh`);
}
