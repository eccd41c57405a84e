import { accessSync, type BigIntStats, constants, fstatSync, statSync, writeSync } from 'node:fs';
import { InputError } from '../core/input-error.js';
import { printable } from '../core/wording.js';
import { errorCode, writing } from './descriptors.js';
import { type Destination, destinationOf } from './destination.js';
import { checkWholeFile } from './whole-file.js';

/** The paths to write, under what a message calls their role, such as `--out`. */
export type Outputs = Record<string, string | readonly string[] | undefined>;

interface Claim {
  role: string;
  identity: string | undefined;
  /** What goes through descriptors follows on, so several may share a file. */
  isDescriptor: boolean;
}

/** The standard streams, for a caller that prints to them. */
const PRINTED = { 'standard output': 1, 'standard error': 2 };

/**
 * Refuses, before the work, outputs that cannot be written or that would overwrite each other or one of `inputs`.
 * An input of `-` is standard input, and one that names no file is passed over.
 */
export function checkOutputs(outputs: Outputs, inputs: readonly string[], { prints = false } = {}): void {
  const claims: Claim[] = Object.entries(prints ? PRINTED : {}).map(([role, descriptor]) => ({
    role,
    identity: fileIdentity(descriptor),
    isDescriptor: true,
  }));
  const named = Object.entries(outputs).flatMap(([role, paths = []]) =>
    [...new Set([paths].flat())].map((path) => ({ role, path })),
  );
  for (const { role, path } of named) {
    const destination = destinationOf(path);
    const [identity, isDescriptor] = [identityOf(destination), destination.kind === 'descriptor'];
    const input = identity && inputs.find((one) => fileIdentity(one === '-' ? 0 : one) === identity);
    if (input)
      throw new InputError(`${role} would overwrite ${printable(input === '-' ? path : input)}, which this run reads`);
    const rival = identity && claims.find((one) => one.identity === identity && !(one.isDescriptor && isDescriptor));
    if (rival)
      throw new InputError(`${printable(path)} is named twice, for ${rival.role} and ${role}; each needs its own file`);
    claims.push({ role, identity, isDescriptor });
    checkWritable(path, destination);
  }
}

/** A stream is not opened: a named pipe would wait for its reader, and then show it the end. */
function checkWritable(path: string, destination: Destination): void {
  if (destination.kind === 'file') checkWholeFile(path);
  else if (destination.kind !== 'descriptor') writing(path, () => accessSync(path, constants.W_OK));
  else if (!takesOutput(destination.descriptor, destination.found))
    throw new InputError(`cannot write ${path}: it is not open for writing`);
}

function takesOutput(descriptor: number, found: BigIntStats): boolean {
  if (found.isCharacterDevice() || found.isSocket()) return true;
  return isOpenForWriting(descriptor) && !(found.isFIFO() && isNodesOwnPipe(descriptor, found));
}

/** A number that the shell was not asked to open may be one of Node's pipes, whose other end is the number before. */
function isNodesOwnPipe(descriptor: number, found: BigIntStats): boolean {
  const before =
    descriptor > 3 ? statSync(`/dev/fd/${descriptor - 1}`, { bigint: true, throwIfNoEntry: false }) : undefined;
  return before !== undefined && inodeOf(before) === inodeOf(found) && !isOpenForWriting(descriptor - 1);
}

function isOpenForWriting(descriptor: number): boolean {
  try {
    writeSync(descriptor, '');
    return true;
  } catch (error) {
    // Any other failure is that of a real write, and is reported with it.
    return errorCode(error) !== 'EBADF' && errorCode(error) !== 'EINVAL';
  }
}

/** The same for all the names of one file. Undefined for what any number of outputs can share, such as /dev/null. */
function identityOf(destination: Destination): string | undefined {
  const { kind, found } = destination;
  if (found) return found.isFile() || kind === 'pipe' ? inodeOf(found) : undefined;
  return kind === 'file' ? destination.realPath : undefined;
}

function fileIdentity(source: string | number): string | undefined {
  try {
    const found = typeof source === 'number' ? fstatSync(source, { bigint: true }) : statSync(source, { bigint: true });
    return found.isFile() ? inodeOf(found) : undefined;
  } catch {
    return undefined;
  }
}

function inodeOf({ dev, ino }: BigIntStats): string {
  return `${dev} ${ino}`;
}
