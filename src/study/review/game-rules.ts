import { createField, type Field, isWonOn } from '../../2048/engine/field.js';
import { checkSession, playMove, type Session } from '../../2048/formats/session.js';
import { listNewTiles } from '../../2048/rules/chance.js';
import { makeOdds } from '../../2048/rules/odds.js';
import type { Rules } from '../../2048/rules/rules.js';
import { overridden, type StatedRules } from '../../2048/rules/stated.js';
import { ranksOf } from '../../2048/rules/tiles.js';
import { parseUndos } from '../../2048/rules/undos.js';
import { counted } from '../../core/wording.js';
import { oddsSeen, rulesOut } from '../fit/rule-sets.js';

/** `seen` means that the game's new tiles rule out the usual odds. */
export type SpawnSource = 'given' | 'usual' | 'seen';

/**
 * The rules that a game's playouts follow, and the game as far as they let it go. A given or stated rule is used even
 * if the game contradicts it, with a note.
 */
export function rulesOfGame(
  recorded: Session,
  settings: StatedRules,
  startScore: number,
): { game: Session; rules: Rules; spawnSource: SpawnSource; notes: string[] } {
  const { undos = 0, ...given } = overridden(recorded.rules, settings);
  const field = createField(checkSession({ ...recorded, rules: given }));
  const game = untilLimit(recorded, field, startScore);
  const spawnSource = given.spawn !== undefined ? 'given' : rulesOut([game], field.rules.spawn) ? 'seen' : 'usual';
  const spawn = spawnSource === 'seen' ? oddsSeen([game]) : given.spawn;
  const tilesSeen = usualNewTiles(game, field);
  const rules = checkSession({ ...game, rules: { ...given, spawn, newTiles: given.newTiles ?? tilesSeen } });
  const notes: string[] = [];
  if (spawnSource === 'given' && rulesOut([game], rules.spawn))
    notes.push(`the game shows the odds ${oddsSeen([game])}, far from the ${makeOdds(rules.spawn)} given`);
  if (tilesSeen !== undefined && tilesSeen !== rules.newTiles)
    notes.push(`the game shows ${counted(tilesSeen, 'new tile')} a move, not the ${rules.newTiles} given`);
  if (game !== recorded)
    notes.push(
      `the move limit ends the game, which leaves out ${counted(recorded.moves.length - game.moves.length, 'move')}`,
    );
  if (parseUndos(undos).count > 0)
    notes.push('a recording holds only the moves that stand, so the risks are those of a player with no undo left');
  return { game, rules, spawnSource, notes };
}

function untilLimit(game: Session, field: Field, startScore: number): Session {
  const moves = game.moves.slice(0, field.rules.moveLimit ?? Infinity);
  if (moves.length === game.moves.length) return game;
  field.load(ranksOf(game.board, field.rules.merge), startScore);
  for (const move of moves) playMove(field, move);
  return isWonOn(field) ? game : { ...game, moves };
}

/** The median over the moves that had room for all their tiles. Without one, the most that a move brought. */
function usualNewTiles({ board, moves }: Session, field: Field): number | undefined {
  const [withRoom, filling]: number[][] = [[], []];
  field.load(ranksOf(board, field.rules.merge));
  for (const move of moves) {
    playMove(field, move);
    (field.emptyCells() > 0 ? withRoom : filling).push(listNewTiles(move).length);
  }
  return withRoom.sort((a, b) => a - b)[withRoom.length >> 1] ?? filling.sort((a, b) => a - b).at(-1);
}
