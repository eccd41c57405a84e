// The rules in the words of reports. These take settings, as results and reviews store them.
import { counted, grouped } from '../../core/wording.js';
import type { StatedRules } from './stated.js';
import { parseUndos } from './undos.js';

/** What follows "reach", such as `2048` or `5,000 points`. Empty without a goal. */
export function goalText({ goal, goalScore }: StatedRules): string {
  return goalScore ? counted(goalScore, 'point') : String(goal ?? '');
}

/** A phrase for each rule, other than the goal, that the original game lacks. */
export function variantPhrases({ merge, walls, moveLimit, undos }: StatedRules): string[] {
  const { count, depth } = parseUndos(undos ?? 0);
  const phrases = [
    merge === 'fibonacci' && 'Fibonacci tiles',
    walls && `${walls.includes(',') ? 'walls' : 'a wall'} at ${walls}`,
    moveLimit && `a limit of ${counted(moveLimit, 'move')}`,
    count > 0 && `${counted(count, 'undo')}${depth > 1 ? ` of ${grouped(depth)} moves` : ''}`,
  ];
  return phrases.filter((phrase) => typeof phrase === 'string' && phrase !== '') as string[];
}
