import type { InputError } from '../../core/input-error.js';
import { printable } from '../../core/wording.js';
import type { Playtest } from '../../study/fit/playtests.js';
import { soundGamesIn } from '../../study/fit/read-games.js';
import { LocatedError, located } from '../shell/inputs.js';
import { tell } from '../shell/output.js';
import { type RecordingFlags, withRecording } from './recordings.js';

/** Every game in the files. A damaged one is named and left out, unless all are damaged. */
export function readAllGames(paths: string[], flags: RecordingFlags): Playtest[] {
  const faults: string[] = [];
  const games = paths.flatMap((path) => {
    const onDamaged = ({ line, message }: InputError): void => void faults.push(located(path, line, message));
    return withRecording(path, flags, (input, options) =>
      soundGamesIn(input, printable(path), { ...options, onDamaged }),
    );
  });
  if (games.length === 0) throw new LocatedError(faults[0]);
  for (const fault of faults) tell(`note: ${fault}; the game is left out`);
  return games;
}
