import { settingsFrom } from '../../2048/settings.js';
import { parseSize } from '../../2048/size.js';
import { grouped } from '../../core/wording.js';
import { InputError, Playthrough } from '../../entries/2048.js';
import { type Fields, wholeField } from '../browser/address.js';
import type { GameKind } from '../browser/open-game.js';
import { defaultFields, looksOf, settingsIn } from '../browser/setting-fields.js';
import { counted } from '../browser/wording.js';

const NAMES = settingsFrom(['size', 'goal'], 'maxMoves');
/** A move is played by the plain rules between two frames, which bounds the field. */
const MAX_CELLS = 10_000;

export const LOOKS = { ...looksOf(NAMES), seed: { label: 'Seed', placeholder: 'random', numeric: true } };

export const GAME_2048: GameKind<Fields, Playthrough> = {
  view: '2048',
  defaults: { ...defaultFields(NAMES), seed: '' },
  open(fields, { moves } = { moves: '' }) {
    const { rows, columns } = parseSize(fields.size);
    if (rows * columns > MAX_CELLS)
      throw new InputError(`a field to play on may have ${grouped(MAX_CELLS)} cells, not ${grouped(rows * columns)}`);
    return Playthrough.start(
      { ...settingsIn(fields, NAMES), seed: wholeField(fields.seed, 'the seed') },
      String(moves),
    );
  },
  progressOf: ({ keys, position }) => ({ moves: keys, score: position.score }),
  describe: ({ moves, score }) => `${score ? `${counted(score, 'point')} in ` : ''}${counted(moves.length, 'move')}`,
};
