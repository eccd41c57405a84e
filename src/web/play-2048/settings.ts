// A game's settings, as the fields of its address.
import { DOUBLING, parseMerge } from '../../2048/rules/merge.js';
import { classicOn } from '../../2048/rules/rules.js';
import { type GivenSettings, settingsExcept } from '../../2048/rules/settings.js';
import { parseSize } from '../../2048/rules/size.js';
import { boardOfRanks } from '../../2048/rules/tiles.js';
import { parseUndos } from '../../2048/rules/undos.js';
import { grouped } from '../../core/wording.js';
import { InputError, Playthrough, type PlaythroughSettings } from '../../entries/2048.js';
import { type Fields, wholeField } from '../browser/address.js';
import type { GameKind } from '../browser/open-game.js';
import { defaultFields, settingsIn, withMergeInLowerCase } from '../browser/setting-fields.js';
import { undosBeforeMoves } from '../browser/undos.js';
import { counted, faultOf } from '../browser/wording.js';

const NAMES = settingsExcept('maxMoves');
/** The page plays a move by the plain rules within one frame, which limits the size of the field. */
const MAX_CELLS = 10_000;

/** The fields that a new game resets. All but the seed give a position to start from. */
export const FRESH = { seed: '', board: '', score: '', 'moves-left': '', 'undos-left': '' };

/**
 * The defaults of `spawn` and `goal` depend on other settings, so a game's fields hold them as blanks, which an address
 * leaves out. `undos` is blank too, since 0 would read as a ban on Undo.
 */
export const GAME_2048: GameKind<Fields, Playthrough> = {
  view: '2048',
  defaults: { ...defaultFields(NAMES), spawn: '', goal: '', undos: '', ...FRESH },
  complete(fields) {
    const usual = defaultFields(['spawn', 'goal', 'undos'], fields);
    const blanks = Object.keys(usual).flatMap((name) => (fields[name] === usual[name] ? [[name, '']] : []));
    return { ...withMergeInLowerCase(fields), ...Object.fromEntries(blanks) };
  },
  open(fields, { moves } = { moves: '' }) {
    const { rows, columns } = parseSize(fields.size);
    if (rows * columns > MAX_CELLS)
      throw new InputError(`a field to play on may have ${grouped(MAX_CELLS)} cells, not ${grouped(rows * columns)}`);
    const settings = settingsIn({ ...withDefaults(fields), undos: fields.undos || '0' }, NAMES);
    return Playthrough.start(
      { ...settings, seed: wholeField(fields.seed, 'the seed'), from: startIn(fields, settings) },
      String(moves),
    );
  },
  progressOf: ({ keys, position }) => ({ moves: keys, score: position.score }),
  describe({ moves, score }, { undos }) {
    // The list of earlier games must also show one whose settings are damaged.
    const depth = faultOf(() => parseUndos(undos)) ? 1 : parseUndos(undos).depth;
    return `${score ? `${counted(score, 'point')} in ` : ''}${counted(undosBeforeMoves(moves, depth).length, 'move')}`;
  },
};

export function defaultsUnder(fields: Fields): Fields {
  return defaultFields(['spawn', 'goal'], fields);
}

/** Fills in the blanks that stand for a default. */
export function withDefaults(fields: Fields): Fields {
  const { spawn, goal } = defaultsUnder(fields);
  return { ...fields, spawn: fields.spawn || spawn, goal: fields.goal || goal };
}

/** A board is its tiles' ranks in base 36, in row order. A wall is a 0 there. */
function startIn(fields: Fields, { merge = DOUBLING.name }: GivenSettings): PlaythroughSettings['from'] {
  const { size, board, score } = fields;
  if (!board) return undefined;
  const sides = parseSize(size);
  const cells = sides.rows * sides.columns;
  if (board.length !== cells || !/^[\da-z]*$/.test(board) || /^0*$/.test(board))
    throw new InputError(`the board must be ${grouped(cells)} digits of base 36, one for each cell, and not all 0`);
  const ranks = Uint8Array.from(board, (digit) => Number.parseInt(digit, 36));
  const left = (what: string): number | undefined =>
    fields[`${what}-left`] ? wholeField(fields[`${what}-left`], `the number of ${what} left`) : undefined;
  return {
    board: boardOfRanks(ranks, { ...classicOn(sides), merge: parseMerge(merge) }),
    score: wholeField(score || '0', 'the score'),
    movesLeft: left('moves'),
    undosLeft: left('undos'),
  };
}
