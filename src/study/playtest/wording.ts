// A playtest's rules in words, for testers and for the designer.
import type { Offer } from '../../2048/formats/playtests/game.js';
import type { PlaytestRules } from '../../2048/formats/playtests/rules.js';
import { usualOf } from '../../2048/rules/settings.js';
import { parseUndos } from '../../2048/rules/undos.js';
import { goalText, variantPhrases } from '../../2048/rules/wording.js';
import { counted, grouped } from '../../core/wording.js';

/** How to play and how to win, for somebody who may never have seen 2048. */
export function rulesForTesters(rules: PlaytestRules): [string, string] {
  const { size, merge, walls, newTiles = 1, goal, goalScore, moveLimit, undos = 0 } = rules;
  const { count, depth } = parseUndos(undos);
  const merging =
    merge === 'fibonacci'
      ? 'neighbours in 1, 1, 2, 3, 5, 8, 13… merge into their sum'
      : 'two equal tiles merge into one';
  const appearing = newTiles === 1 ? 'a new tile appears' : `${newTiles} new tiles appear`;
  const aim = goalScore ? `Score ${grouped(goalScore)} points` : goal ? `Make the tile ${goal}` : 'Score all you can';
  const end = moveLimit ? `within ${counted(moveLimit, 'move')}` : 'before you run out of room';
  const undoing = `; you may take back ${depth === 1 ? 'a move' : `${depth} moves`} ${['once', 'twice'][count - 1] ?? `${grouped(count)} times`}`;
  return [
    `Swipe or press an arrow to slide all tiles of the ${size} field${walls ? ' as far as an edge or a wall' : ''}: ${merging}, and ${appearing}.`,
    `${aim} ${end}${count > 0 ? undoing : ''}.`,
  ];
}

/** Such as "level 3: 4x5, goal 256, a wall at 2:3". */
export function offerText({ rules, level }: Offer): string {
  const { size, spawn, startTiles, newTiles = 1 } = rules;
  const parts = [
    size,
    goalText(rules) && `goal ${goalText(rules)}`,
    newTiles > 1 && `${newTiles} new tiles`,
    spawn !== usualOf('spawn', rules) && `odds ${spawn}`,
    startTiles !== usualOf('startTiles', rules) && counted(startTiles as number, 'starting tile'),
    ...variantPhrases(rules),
  ];
  return (level ? `level ${level}: ` : '') + parts.filter(Boolean).join(', ');
}
