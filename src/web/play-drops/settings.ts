import {
  type Board,
  type Cell,
  campaignLevel,
  click,
  InputError,
  parseCases,
  type RuleSet,
  type State,
  type Tick,
} from '../../entries/drops.js';
import { wholeField } from '../browser/address.js';
import type { GameKind } from '../browser/open-game.js';
import { counted } from '../browser/wording.js';
import { LONGEST_DRAWN_SIDE } from '../fields/drawn-size.js';

/** With a `board`, that one board is played instead of the seed's levels. */
const DEFAULTS = { rules: 'arcade', size: '6', burst: '5', tank: '10', seed: '', board: '' };
export type DropsFields = typeof DEFAULTS;

/** One level, as far as it has been played. */
export interface Round {
  level: number;
  start: State;
  clicks: Cell[];
  state: State;
  /** The chain of the click that has just led to `state`, and the tank before that click. */
  ticks: Tick[];
  tankBefore?: number;
}

export const RULE_CHOICES = { arcade: 'Arcade', judge: 'Judge' };

export const LOOKS = {
  rules: {
    label: 'Rules',
    choices: RULE_CHOICES,
    help: 'The judge gives no bonus, and ignores empty cells',
    wide: true,
  },
  size: { label: 'Size', numeric: true },
  burst: { label: 'Burst size', numeric: true },
  tank: { label: 'Tank', numeric: true },
  seed: { label: 'Seed', placeholder: 'random', numeric: true },
};

export const GAME_OF_DROPS: GameKind<DropsFields, Round> = {
  view: 'drops',
  defaults: DEFAULTS,
  open: (fields, { level = 1, tank, moves } = { moves: [] }) =>
    roundAfter(startRound(fields, level, tank), [...moves].map(parseMove)),
  progressOf: ({ level, start, clicks }) => ({
    moves: clicks.map(({ row, column }) => `${row},${column}`),
    level,
    tank: start.tank,
  }),
  describe: ({ level, moves }, { board }) =>
    `${board ? 'your own board' : `level ${level}`}, ${counted(moves.length, 'click')}`,
};

/** A click as it is saved. */
export function parseMove(move: string): Cell {
  const [row, column] = move.split(',').map(Number);
  return { row, column };
}

export function startRound(fields: DropsFields, level: number, tankLeft?: number): Round {
  const settings = {
    seed: wholeField(fields.seed, 'the seed'),
    rules: fields.rules as RuleSet,
    size: checkSide(wholeField(fields.size, 'the field size')),
    burst: wholeField(fields.burst, 'the burst size'),
    tank: wholeField(fields.tank, 'the tank'),
  };
  const drawn = campaignLevel(settings, level, tankLeft);
  const start = fields.board ? { ...drawn, board: parseBoardField(fields) } : drawn;
  return { level, start, clicks: [], state: start, ticks: [] };
}

/** The round with these clicks instead of its own, and nothing left to animate. */
export function roundAfter({ level, start }: Round, clicks: Cell[]): Round {
  const state = clicks.reduce((before, { row, column }) => click(before, row, column).state, start);
  return { level, start, clicks, state, ticks: [] };
}

export function checkSide(side: number): number {
  if (side >= 1 && side <= LONGEST_DRAWN_SIDE) return side;
  throw new InputError(`a field to play on may have 1 to ${LONGEST_DRAWN_SIDE} cells a side, not ${side}`);
}

/** The settings under which just this board is played. */
export function fieldsOfBoard({ board, rules, burst, tank }: State): Omit<DropsFields, 'seed'> {
  const rows = board.map((row) => row.join(''));
  return { rules, size: `${board.length}`, burst: `${burst}`, tank: `${tank}`, board: rows.join('-') };
}

function parseBoardField({ board, burst }: DropsFields): Board {
  if (!/^\d+(-\d+)*$/.test(board))
    throw new InputError('a board is rows of digits with dashes between, as 401-230-004');
  const rows = board.split('-');
  return parseCases(`${checkSide(rows.length)} 0 ${burst} 0\n${rows.join('\n')}`)[0].board;
}
