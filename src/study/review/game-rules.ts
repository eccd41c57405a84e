import type { RiskRules } from '../../2048/bots/risk.js';
import { listNewTiles } from '../../2048/chance.js';
import type { PackedField } from '../../2048/field/packed-field.js';
import type { Session } from '../../2048/formats/session.js';
import { makeOdds, parseOdds, USUAL_SPAWN } from '../../2048/odds.js';
import { checkSettings, type GivenSettings, MOVE_SETTINGS, type MoveSetting } from '../../2048/settings.js';
import { ranksOf } from '../../2048/tiles.js';
import { counted } from '../../core/wording.js';
import { oddsSeen, rulesOut } from '../fit/playtests.js';

/** `seen` means that the game's new tiles rule out the usual odds. */
export type SpawnSource = 'given' | 'usual' | 'seen';

/** The rules that a game's playouts follow. What is given holds even against the game, with a note. */
export function rulesOfGame(
  game: Session,
  field: PackedField,
  given: Pick<GivenSettings, MoveSetting>,
): { rules: RiskRules; spawnSource: SpawnSource; notes: string[] } {
  const spawnSource = given.spawn !== undefined ? 'given' : rulesOut([game], parseOdds(USUAL_SPAWN)) ? 'seen' : 'usual';
  const spawn = spawnSource === 'seen' ? oddsSeen([game]) : given.spawn;
  const tilesSeen = usualNewTiles(game, field);
  const rules = checkSettings({ spawn, newTiles: given.newTiles ?? tilesSeen }, MOVE_SETTINGS);
  const notes: string[] = [];
  if (spawnSource === 'given' && rulesOut([game], rules.spawn))
    notes.push(`the game shows the odds ${oddsSeen([game])}, far from the ${makeOdds(rules.spawn)} given`);
  if (tilesSeen !== undefined && tilesSeen !== rules.newTiles)
    notes.push(`the game shows ${counted(tilesSeen, 'new tile')} a move, not the ${rules.newTiles} given`);
  return { rules: { ...rules, size: field.size }, spawnSource, notes };
}

/** The median over the moves that had room for all their tiles. Without one, the most that a move brought. */
function usualNewTiles({ board, moves }: Session, field: PackedField): number | undefined {
  const [withRoom, filling]: number[][] = [[], []];
  field.load(ranksOf(board));
  for (const move of moves) {
    const tiles = listNewTiles(move);
    field.slide(move.key);
    for (const tile of tiles) field.place(tile);
    (field.emptyCells() > 0 ? withRoom : filling).push(tiles.length);
  }
  return withRoom.sort((a, b) => a - b)[withRoom.length >> 1] ?? filling.sort((a, b) => a - b).at(-1);
}
