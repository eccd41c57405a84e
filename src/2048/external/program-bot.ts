// A bot that is a program, `exec:COMMAND`: what it is asked, and how its answers are read. node/ runs it.
import { InputError } from '../../core/input-error.js';
import { checkRandom, type Random } from '../../core/random.js';
import { counted, grouped, quoted } from '../../core/wording.js';
import { type Bot, BotError, withStrategy } from '../bots/own.js';
import { FIRST_OF_THE_BEST, rateSlides, type Turn } from '../bots/strategy.js';
import { keysIn, setOf } from '../engine/move-sets.js';
import { KEYS, type Key, legalMoves, type Position } from '../rules/move.js';
import { legalMoves as checkedLegalMoves, checkPosition } from '../rules/pure-calls.js';
import type { Rules } from '../rules/rules.js';
import { rulesToCarry } from '../rules/stated.js';
import { createLineWriter } from './turns-line.js';

/** A connection to a running program. */
export interface Connection {
  /** How long an answer may take. */
  seconds: number;
  /** Sends a line, and waits for the whole lines that the program prints. Throws a BotError if it fails to. */
  ask(line: string): string;
  /** Kills a program whose answers can no longer be trusted. The next question starts it again. */
  stop(): void;
}

/** Characters that may surround the keys, as when a program prints a list. */
const PADDING = /[\s,"'[\]]/g;

export function programBot(name: string, connection: Connection): Bot {
  const ask = (line: string, legalSets: number[]): number[] => {
    try {
      return answeredMoves(connection.ask(line), legalSets);
    } catch (error) {
      connection.stop();
      throw error;
    }
  };
  const choose = ({ board, score, moves, rules }: Position, legal: readonly Key[], random: Random): Key => {
    const line = JSON.stringify([{ board, score, moves, legal, random: random.word(), rules }]);
    return KEYS[ask(line, [setOf(legal)])[0]];
  };
  const createChooser = (rules: Rules) => {
    const lineOf = createLineWriter(rules);
    return (turns: readonly Turn[]): number[] => {
      const legalSets = turns.map(({ legal }) => legal);
      return ask(lineOf(turns), legalSets);
    };
  };
  const play: Bot = (position, random) => {
    const legal = checkedLegalMoves(position);
    if (legal.length === 0) throw new InputError('no move is legal, so the game is over');
    try {
      return choose(checkPosition(position), legal, checkRandom(random));
    } catch (error) {
      throw error instanceof BotError ? error.of(name) : error;
    }
  };
  return withStrategy(play, {
    cost: 30,
    createRater: (rules) => (position, random) => {
      const played = choose({ ...position, ...rulesToCarry(rules) }, legalMoves(position.board, rules), random);
      return rateSlides(position, rules, (_, key) => Number(key === played));
    },
    choice: FIRST_OF_THE_BEST,
    createPlayer: (field) => (random, moves) =>
      KEYS.indexOf(
        choose({ ...field.position(moves), ...rulesToCarry(field.rules) }, keysIn(field.legalMoves()), random),
      ),
    batch: { createChooser, seconds: connection.seconds },
  });
}

/** The directions in an answer, which must hold one move of each set. */
function answeredMoves(printed: string, legalSets: number[]): number[] {
  const lines = printed.split('\n').filter((line) => line.trim() !== '');
  const stray = lines.find((line) => /[^LRUD]/i.test(line.replace(PADDING, '')));
  if (stray !== undefined) {
    const rule = 'an answer holds only the keys L, R, U and D, and all else belongs on standard error';
    throw new BotError(`printed ${quoted(stray.trim())}, but ${rule}`);
  }
  if (lines.length > 1)
    throw new BotError(`printed ${grouped(lines.length)} lines for one answer, but all its keys belong on one`);
  const keys = printed.replace(PADDING, '').toUpperCase().split('') as Key[];
  if (keys.length !== legalSets.length) {
    const counts = `${counted(keys.length, 'key')} for ${counted(legalSets.length, 'position')}`;
    throw new BotError(`answered ${counts}, but its line must hold one key for each`);
  }
  const directions = keys.map((key) => KEYS.indexOf(key));
  const illegal = legalSets.findIndex((legal, at) => (legal & (1 << directions[at])) === 0);
  if (illegal < 0) return directions;
  throw new BotError(
    `played "${keys[illegal]}" where the legal moves were ${keysIn(legalSets[illegal]).join(', ')}`,
    illegal,
  );
}
