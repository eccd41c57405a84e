import { quoted } from '../../core/wording.js';
import { CAMPAIGN_SIZE, type Plan, planCampaign } from '../../drops/campaign/plan.js';
import { BONUS_DEFAULTS, unusualBonus } from '../../drops/settings.js';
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
import type { Progress } from '../browser/saved.js';
import { counted } from '../browser/wording.js';
import { LONGEST_DRAWN_SIDE } from '../fields/drawn-size.js';

/**
 * With `levels=2` the seed's levels are rated ones, each with its own tank unless one is given. Without, they are those
 * of `campaignLevel`, and the tank carries over. With a `board`, that one board is played instead.
 */
const DEFAULTS = {
  rules: 'arcade',
  size: '6',
  burst: '5',
  tank: '',
  bonus: BONUS_DEFAULTS.bonus as string,
  'clear-bonus': `${BONUS_DEFAULTS.clearBonus}`,
  levels: '',
  seed: '',
  board: '',
};
const RATED = '2';
export const UNRATED_TANK = '10';
export type DropsFields = typeof DEFAULTS;

/** One level, as far as it has been played. */
export interface Round {
  level: number;
  /** A rated level is `awaited`, with an empty field, until a worker has made it. */
  rated?: 'awaited' | 'made';
  start: State;
  clicks: Cell[];
  state: State;
  /** The chain of the click that has just led to `state`, and the tank before that click. */
  ticks: Tick[];
  tankBefore?: number;
}

export const RULE_CHOICES = { arcade: 'Arcade', judge: 'Judge' };

export const INPUTS = {
  rules: {
    label: 'Rules',
    choices: RULE_CHOICES,
    help: 'The judge gives no bonus, and ignores empty cells',
    wide: true,
  },
  size: { label: 'Size', numeric: true },
  burst: { label: 'Burst size', numeric: true },
  tank: { label: 'Tank', placeholder: 'by level', numeric: true },
  seed: { label: 'Seed', placeholder: 'random', numeric: true },
  bonus: { label: 'Bonus', help: 'Bursts in a chain that earn a drop, or none' },
  'clear-bonus': { label: 'Clear bonus', help: 'Drops for clearing the field', numeric: true },
};

export const GAME_OF_DROPS: GameKind<DropsFields, Round> = {
  view: 'drops',
  defaults: DEFAULTS,
  first: { ...DEFAULTS, levels: RATED },
  complete: (fields) => (isRated(fields) ? fields : { ...fields, tank: fields.tank || UNRATED_TANK }),
  open: (fields, progress = { moves: [] }) =>
    roundAfter(savedRound(fields, progress), [...progress.moves].map(parseMove)),
  progressOf: ({ level, rated, start, clicks }) => ({
    moves: clicks.map(({ row, column }) => `${row},${column}`),
    level,
    ...(rated !== 'awaited' && { tank: start.tank }),
    ...(rated === 'made' && { board: makeBoardField(start.board) }),
  }),
  describe: ({ level, moves }, { board }) =>
    `${board ? 'your own board' : `level ${level}`}, ${counted(moves.length, 'click')}`,
};

/** A click as it is saved. */
export function parseMove(move: string): Cell {
  const [row, column] = move.split(',').map(Number);
  return { row, column };
}

export function isRated({ levels, board }: DropsFields): boolean {
  return levels === RATED && !board;
}

/** The settings of a new game: with rated levels, if a campaign can have this size. */
export function withRatedLevels(fields: DropsFields): DropsFields {
  const size = Number(fields.size.trim() || DEFAULTS.size);
  return { ...fields, levels: size >= CAMPAIGN_SIZE.min && size <= CAMPAIGN_SIZE.max ? RATED : '' };
}

export function planOf(fields: DropsFields): Plan {
  return planCampaign({ ...numbersIn(fields), tank: fields.tank ? wholeField(fields.tank, 'the tank') : undefined });
}

export function madeRound(level: number, made: State): Round {
  const { board, tank, burst, rules } = made;
  const start = { board, tank, burst, rules, ...unusualBonus(made) };
  return { level, rated: 'made', start, clicks: [], state: start, ticks: [] };
}

export function startRound(fields: DropsFields, level: number, tankLeft?: number): Round {
  if (fields.levels && fields.levels !== RATED)
    throw new InputError(`levels must be ${RATED} or be left out, not ${quoted(fields.levels)}`);
  if (isRated(fields)) {
    const { size, tank = Number(UNRATED_TANK), ...plan } = planOf(fields);
    const board = Array.from({ length: size }, () => new Array<number>(size).fill(0));
    return { ...madeRound(level, { ...plan, board, tank }), rated: 'awaited' };
  }
  const drawn = campaignLevel({ ...numbersIn(fields), tank: wholeField(fields.tank, 'the tank') }, level, tankLeft);
  const start = fields.board ? { ...drawn, board: parseBoardField(fields) } : drawn;
  return { level, start, clicks: [], state: start, ticks: [] };
}

/** The round replayed from its start with these clicks, and with no chain to animate. */
export function roundAfter({ level, rated, start }: Round, clicks: Cell[]): Round {
  const state = clicks.reduce((before, { row, column }) => click(before, row, column).state, start);
  return { level, rated, start, clicks, state, ticks: [] };
}

export function checkSide(side: number): number {
  if (side >= 1 && side <= LONGEST_DRAWN_SIDE) return side;
  throw new InputError(`a field to play on may have 1 to ${LONGEST_DRAWN_SIDE} cells a side, not ${side}`);
}

/** The settings of a game that consists of this one board. */
export function fieldsOfBoard(state: State): Omit<DropsFields, 'seed'> {
  const { board, rules, burst, tank, bonus, clearBonus } = { ...BONUS_DEFAULTS, ...state };
  return {
    rules,
    size: `${board.length}`,
    burst: `${burst}`,
    tank: `${tank}`,
    bonus,
    'clear-bonus': `${clearBonus}`,
    levels: '',
    board: makeBoardField(board),
  };
}

function savedRound(fields: DropsFields, { level = 1, tank, board, moves }: Progress): Round {
  const round = startRound(fields, level, tank);
  if (!round.rated || (board === undefined && moves.length === 0)) return round;
  const saved = parseBoardField({ ...fields, board: board ?? '' });
  return madeRound(level, { ...round.start, board: saved, tank: wholeField(String(tank), 'the tank') });
}

function numbersIn(fields: DropsFields) {
  return {
    seed: wholeField(fields.seed, 'the seed'),
    rules: fields.rules as RuleSet,
    size: checkSide(wholeField(fields.size, 'the field size')),
    burst: wholeField(fields.burst, 'the burst size'),
    // The form always holds a bonus, so the usual one is not an error under the judge's rules.
    ...unusualBonus({ bonus: fields.bonus, clearBonus: wholeField(fields['clear-bonus'], 'the clear bonus') }),
  };
}

function makeBoardField(board: Board): string {
  return board.map((row) => row.join('')).join('-');
}

function parseBoardField({ board, burst }: DropsFields): Board {
  if (!/^\d+(-\d+)*$/.test(board))
    throw new InputError('a board is rows of digits with dashes between, as 401-230-004');
  const rows = board.split('-');
  return parseCases(`${checkSide(rows.length)} 0 ${burst} 0\n${rows.join('\n')}`)[0].board;
}
