// One pass through a game, which keeps only the turns that playouts may start from.
import { enoughRoom, isLimitNear, needsPlayouts, type Start } from '../../2048/bots/risk.js';
import { type Field, isWonOn } from '../../2048/engine/field.js';
import type { Session } from '../../2048/formats/session.js';
import { listNewTiles } from '../../2048/rules/chance.js';
import { KEYS } from '../../2048/rules/move.js';
import { ranksOf } from '../../2048/rules/tiles.js';

/** The field before a move, and the move played. */
export interface Turn extends Required<Start> {
  /** From 1. */
  move: number;
  /** The other legal moves. There are none if the move is not to be judged, or leaves enough room. */
  others: number[];
}

/**
 * The turns before the win that leave little room or are near the move limit, and those of `alsoWanted` that have
 * any risk. Leaves `field` at the game's end.
 */
export function* keepTurns(
  { board, moves }: Session,
  startScore: number,
  field: Field,
  alsoWanted: ReadonlySet<number>,
): Generator<void, { turns: Turn[]; wonAt: number | null }> {
  const { rules } = field;
  const turns: Turn[] = [];
  field.load(ranksOf(board, rules.merge), startScore);
  let wonAt = isWonOn(field) ? 0 : null;
  for (const [at, move] of moves.entries()) {
    const direction = KEYS.indexOf(move.key);
    const [score, isPressed] = [field.score(), isLimitNear(at, rules)];
    // Copying a large field costs far more than a move. A slide never fills cells, so a roomy field can be skipped.
    const mayBeKept = isPressed || field.emptyCells() < enoughRoom(rules) + rules.newTiles || alsoWanted.has(at + 1);
    const before = mayBeKept ? { ranks: field.ranks().slice(), legal: field.legalMoves() } : undefined;
    field.slide(direction);
    const room = field.emptyCells();
    const isTight = isPressed || room - rules.newTiles < enoughRoom(rules);
    if (isWonOn(field)) wonAt ??= at + 1;
    if (wonAt === null && needsPlayouts(room, at, rules) && before && (isTight || alsoWanted.has(at + 1))) {
      const legal = [...KEYS.keys()].filter((other) => before.legal & (1 << other));
      const isJudged = isTight && !move.ambiguous && legal.includes(direction);
      const others = isJudged ? legal.filter((other) => other !== direction) : [];
      turns.push({ move: at + 1, ranks: [...before.ranks], direction, score, moves: at, others });
    }
    for (const tile of listNewTiles(move)) field.place(tile);
    yield;
  }
  return { turns, wonAt };
}
