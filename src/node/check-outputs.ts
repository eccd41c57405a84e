import { accessSync, type BigIntStats, constants, fstatSync, statSync, writeSync } from 'node:fs';
import { InputError } from '../core/input-error.js';
import { printable } from '../core/wording.js';
import { attempt } from './attempt.js';
import { errorCode, writing } from './descriptors.js';
import { type Destination, destinationOf } from './destination.js';
import { checkReplaceable, type FileKind } from './file-kind.js';
import { checkWholeFile } from './whole-file.js';

export interface Output {
  /** What a message calls it, such as `--out`. */
  role: string;
  /** Undefined if it was not asked for. */
  path: string | undefined;
  /** An existing file is replaced only if it is of this kind. */
  kind?: FileKind;
}

interface Claim {
  role: string;
  identity: string | undefined;
  /** Writes to a descriptor are appended, so several such outputs may share a file. */
  isDescriptor: boolean;
}

/** The standard streams, for a caller that prints to them. */
const PRINTED = { 'standard output': 1, 'standard error': 2 };

/**
 * Refuses, before the work, outputs that cannot be written or that would overwrite each other, one of `inputs` or a
 * file of another kind.
 * An input of `-` is standard input, and one that names no file is ignored.
 */
export function checkOutputs(outputs: readonly Output[], inputs: readonly string[], { prints = false } = {}): void {
  const claims: Claim[] = Object.entries(prints ? PRINTED : {}).map(([role, descriptor]) => ({
    role,
    identity: fileIdentity(descriptor),
    isDescriptor: true,
  }));
  for (const [at, { role, path, kind }] of outputs.entries()) {
    if (path === undefined || outputs.slice(0, at).some((one) => one.role === role && one.path === path)) continue;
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
    if (kind && destination.kind === 'file') checkReplaceable(path, kind);
  }
}

/** Does not open a stream: opening a named pipe would wait for its reader, and closing it would end that reader's input. */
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

/** A descriptor that the shell did not open may be a pipe of Node's own, whose read end is the descriptor before. */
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

/** A key that is equal for all the names of one file. Undefined for a device that outputs can share, such as /dev/null. */
function identityOf(destination: Destination): string | undefined {
  const { kind, found } = destination;
  if (found) return found.isFile() || kind === 'pipe' ? inodeOf(found) : undefined;
  return kind === 'file' ? destination.realPath : undefined;
}

function fileIdentity(source: string | number): string | undefined {
  const options = { bigint: true } as const;
  const found = attempt(() => (typeof source === 'number' ? fstatSync(source, options) : statSync(source, options)));
  return found?.isFile() ? inodeOf(found) : undefined;
}

function inodeOf({ dev, ino }: BigIntStats): string {
  return `${dev} ${ino}`;
}
