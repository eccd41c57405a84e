import { checkAdviceSettings } from '../../2048/bots/risk.js';
import { createField, type Field } from '../../2048/engine/field.js';
import { checkSession, playMove, type Session } from '../../2048/formats/session.js';
import { listNewTiles } from '../../2048/rules/chance.js';
import { makeOdds } from '../../2048/rules/odds.js';
import type { Rules } from '../../2048/rules/rules.js';
import type { GivenSettings, MoveSetting } from '../../2048/rules/settings.js';
import { ranksOf } from '../../2048/rules/tiles.js';
import { counted } from '../../core/wording.js';
import { oddsSeen, rulesOut } from '../fit/playtests.js';

/** `seen` means that the game's new tiles rule out the usual odds. */
export type SpawnSource = 'given' | 'usual' | 'seen';

/** The rules that a game's playouts follow. A given rule is used even if the game contradicts it, with a note. */
export function rulesOfGame(
  game: Session,
  given: Pick<GivenSettings, MoveSetting | 'goal'>,
): { rules: Rules; spawnSource: SpawnSource; notes: string[] } {
  const field = createField(checkSession(game));
  const spawnSource = given.spawn !== undefined ? 'given' : rulesOut([game], field.rules.spawn) ? 'seen' : 'usual';
  const spawn = spawnSource === 'seen' ? oddsSeen([game]) : given.spawn;
  const tilesSeen = usualNewTiles(game, field);
  const rules = checkAdviceSettings({ ...given, spawn, newTiles: given.newTiles ?? tilesSeen });
  const notes: string[] = [];
  if (spawnSource === 'given' && rulesOut([game], rules.spawn))
    notes.push(`the game shows the odds ${oddsSeen([game])}, far from the ${makeOdds(rules.spawn)} given`);
  if (tilesSeen !== undefined && tilesSeen !== rules.newTiles)
    notes.push(`the game shows ${counted(tilesSeen, 'new tile')} a move, not the ${rules.newTiles} given`);
  return { rules: { ...rules, size: field.rules.size }, spawnSource, notes };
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
