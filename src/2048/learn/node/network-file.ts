// The file that a run of `learn` writes. A network may have taken hours, so no run overwrites another's without a copy.
import { constants, copyFileSync, existsSync, realpathSync, statSync } from 'node:fs';
import { printable } from '../../../core/wording.js';
import { checkOutputs } from '../../../node/check-outputs.js';
import { writing } from '../../../node/descriptors.js';
import { destinationOf } from '../../../node/destination.js';
import { type FileKind, headAt } from '../../../node/file-kind.js';
import { lockFile } from '../../../node/file-lock.js';
import { writeOutput } from '../../../node/write-output.js';
import { NETWORK_SIGNATURE } from '../../bots/network/file.js';

export interface NetworkFile {
  isStream: boolean;
  /** Backs up the existing network, unless the run carries on from it. */
  keepReplaced(from: string | undefined): void;
  save(bytes: Uint8Array, signal?: AbortSignal): Promise<void>;
  close(): void;
}

const NETWORK: FileKind = { name: 'a network', matches: (head) => head.startsWith(NETWORK_SIGNATURE) };

export async function openNetworkFile(out: string, onNotice?: (notice: string) => void): Promise<NetworkFile> {
  checkOutputs([{ role: 'out', path: out, kind: NETWORK }], []);
  const destination = destinationOf(out);
  const inUse = `another run is learning into ${printable(out)}; let that one end, or name another file`;
  const lock = destination.kind === 'file' ? await lockFile(destination.realPath, inUse) : undefined;
  let path = out;
  /** The file as this run last saw it. */
  let seen = stampOf(out);
  return {
    isStream: !lock,
    keepReplaced(from) {
      if (!lock || headAt(out) === undefined || (from !== undefined && realpathSync(from) === realpathSync(out)))
        return;
      const copy = freeName(`${out}.bak`);
      writing(copy, () => copyFileSync(out, copy, constants.COPYFILE_EXCL));
      onNotice?.(`${printable(out)} will be replaced; what it held is kept as ${printable(copy)}`);
    },
    async save(bytes, signal) {
      if (path === out && lock && (!lock.isHeld() || (stampOf(out) ?? seen) !== seen)) {
        path = freeName(`${out}.bak`);
        onNotice?.(`something else has taken over ${printable(out)}, so this network goes to ${printable(path)}`);
      }
      await writeOutput(path, NETWORK, [bytes], { signal, onNotice });
      seen = stampOf(out);
    },
    close: () => lock?.release(),
  };
}

/** Changes whenever the file is written or replaced. Undefined if there is none. */
function stampOf(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats && `${stats.ino} ${stats.size} ${stats.mtimeMs}`;
}

/** NAME, or else NAME2, NAME3 and so on. */
function freeName(name: string): string {
  let free = name;
  for (let number = 2; existsSync(free); number++) free = `${name}${number}`;
  return free;
}
