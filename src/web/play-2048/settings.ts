import { classicOn } from '../../2048/rules/rules.js';
import { settingsExcept, VARIANT_SETTINGS } from '../../2048/rules/settings.js';
import { parseSize } from '../../2048/rules/size.js';
import { boardOfRanks } from '../../2048/rules/tiles.js';
import { grouped } from '../../core/wording.js';
import { InputError, Playthrough, type PlaythroughSettings } from '../../entries/2048.js';
import { type Fields, wholeField } from '../browser/address.js';
import type { GameKind } from '../browser/open-game.js';
import { defaultFields, inputsOf, settingsIn } from '../browser/setting-fields.js';
import { counted } from '../browser/wording.js';

const NAMES = settingsExcept('maxMoves', ...VARIANT_SETTINGS);
/** The page plays a move by the plain rules within one frame, which limits the size of the field. */
const MAX_CELLS = 10_000;

const { size, goal, ...otherInputs } = inputsOf(NAMES);

export const INPUTS = { size, goal, ...otherInputs, seed: { label: 'Seed', placeholder: 'random', numeric: true } };

/** The fields that a new game resets. `board` and `score` give a position to start from. */
export const FRESH = { seed: '', board: '', score: '' };

export const GAME_2048: GameKind<Fields, Playthrough> = {
  view: '2048',
  defaults: { ...defaultFields(NAMES), ...FRESH },
  open(fields, { moves } = { moves: '' }) {
    const { rows, columns } = parseSize(fields.size);
    if (rows * columns > MAX_CELLS)
      throw new InputError(`a field to play on may have ${grouped(MAX_CELLS)} cells, not ${grouped(rows * columns)}`);
    return Playthrough.start(
      { ...settingsIn(fields, NAMES), seed: wholeField(fields.seed, 'the seed'), from: startIn(fields) },
      String(moves),
    );
  },
  progressOf: ({ keys, position }) => ({ moves: keys, score: position.score }),
  describe: ({ moves, score }) => `${score ? `${counted(score, 'point')} in ` : ''}${counted(moves.length, 'move')}`,
};

/** A board is its tiles' exponents in base 36, in row order. */
function startIn({ size, board, score }: Fields): PlaythroughSettings['from'] {
  if (!board) return undefined;
  const sides = parseSize(size);
  const cells = sides.rows * sides.columns;
  if (board.length !== cells || !/^[\da-z]*$/.test(board) || /^0*$/.test(board))
    throw new InputError(`the board must be ${grouped(cells)} digits of base 36, one for each cell, and not all 0`);
  const ranks = Uint8Array.from(board, (digit) => Number.parseInt(digit, 36));
  return { board: boardOfRanks(ranks, classicOn(sides)), score: wholeField(score || '0', 'the score') };
}
