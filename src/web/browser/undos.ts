// What the keys of a 2048 game tell of its undos.
import { UNDO } from '../../2048/playout/playthrough.js';
import { parseUndos } from '../../2048/rules/undos.js';
import type { Playthrough } from '../../entries/2048.js';

/** Without the rule, Undo is free. */
export function hasUndoRule({ settings }: Playthrough): boolean {
  return parseUndos(settings.undos ?? 0).count > 0;
}

/** For each move that stands, how many undos were spent before it. Each undo takes back `depth` moves. */
export function undosBeforeMoves(keys: Iterable<string>, depth: number): number[] {
  const standing: number[] = [];
  let spent = 0;
  for (const key of keys) {
    if (key === UNDO) {
      spent++;
      standing.splice(-depth);
    } else standing.push(spent);
  }
  return standing;
}

/** The undos that were left before each move that stands, and those left now. */
export function undosLeftAlong({ settings, keys, undosLeft }: Playthrough): number[] {
  const { count, depth } = parseUndos(settings.undos ?? 0);
  const atStart = settings.from?.undosLeft ?? count;
  return [...undosBeforeMoves(keys, depth).map((spent) => atStart - spent), undosLeft];
}
