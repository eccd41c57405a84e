import { checkObject, checkWhole, InputError, shown } from '../../core/input-error.js';
import { createRandom, type RandomState } from '../../core/random.js';
import { createField } from '../engine/field.js';
import type { Move, Session } from '../formats/session.js';
import { spawnAfterMove } from '../rules/chance.js';
import { isOutOfMoves, isWon, isWonAt } from '../rules/ending.js';
import { type Board, isLost, KEYS, type Key, type Position, slide } from '../rules/move.js';
import { checkBoard, checkKey } from '../rules/pure-calls.js';
import type { Rules } from '../rules/rules.js';
import { checkSettings, type GivenSettings } from '../rules/settings.js';
import { makeSize } from '../rules/size.js';
import { rulesToCarry, rulesToRecord } from '../rules/stated.js';
import { ranksOf } from '../rules/tiles.js';
import { wallsOn, withWalls } from '../rules/walls.js';
import { Game } from './game.js';

export interface PlaythroughSettings extends Omit<GivenSettings, 'maxMoves'> {
  seed: number;
  /**
   * The field and score to play on from, in the place of the starting tiles. The field must have the game's size.
   * `movesLeft` and `undosLeft` are what remains of `moveLimit` and `undos` there. Default: all.
   */
  from?: { board: Board; score?: number; movesLeft?: number; undosLeft?: number };
}

/** Among a game's keys, an undo that the rules allow. */
export const UNDO = 'Z';

/** An immutable game in progress. Its settings and its keys are enough to rebuild it. */
export class Playthrough {
  private constructor(
    readonly settings: PlaythroughSettings,
    private readonly rules: Rules,
    /** The moves so far, such as `'LLUR'`, with a Z for each undo that was spent. */
    readonly keys: string,
    readonly position: Position,
    private readonly randomState: RandomState,
  ) {}

  /** Starts a game, and plays `keys`. */
  static start(settings: PlaythroughSettings, keys = ''): Playthrough {
    const checked = checkSettings({ ...checkObject(settings), maxMoves: undefined });
    const rules = settings.from === undefined ? checked : rulesFrom(settings.from, checked);
    const { position, randomState } = fastForward(rules, settings, keys);
    return new Playthrough(settings, rules, keys, position, randomState);
  }

  /** The goal is reached. Play may go on. */
  get won(): boolean {
    return isWonAt(this.position, this.rules);
  }

  /** No move is legal, or none is left. An undo may still save the game. */
  get lost(): boolean {
    return this.movesLeft === 0 || isLost(this.position.board, this.rules);
  }

  /** Null without a move limit, which a won game has left behind too. */
  get movesLeft(): number | null {
    const { moveLimit } = this.rules;
    return moveLimit === null || this.won ? null : moveLimit - this.position.moves;
  }

  get undosLeft(): number {
    return (this.settings.from?.undosLeft ?? this.rules.undos.count) - (this.keys.split(UNDO).length - 1);
  }

  /** The game after a move and its new tiles, or undefined if the move changes nothing or is past the limit. */
  play(key: Key): { game: Playthrough; move: Move } | undefined {
    const slid = slide(this.position, checkKey(key), this.rules);
    if (!slid.moved || this.movesLeft === 0) return undefined;
    const random = createRandom(this.randomState);
    const { position, ...spawned } = spawnAfterMove(slid.position, this.rules, random);
    const next = { ...position, ...rulesToCarry(this.rules) };
    const game = new Playthrough(this.settings, this.rules, this.keys + key, next, random.save());
    return { game, move: { key, ...spawned } };
  }

  /**
   * Under the rule `undos`, this spends one, and chance is drawn afresh; with none left, nothing changes. Without that
   * rule it also rewinds the random source, so the same move brings the same tile again.
   */
  undo(): Playthrough {
    if (this.rules.undos.count === 0) return Playthrough.start(this.settings, this.keys.slice(0, -1));
    return this.undosLeft > 0 && this.position.moves > 0 ? Playthrough.start(this.settings, this.keys + UNDO) : this;
  }

  /** It holds the moves that stand. */
  session(): Session {
    return fastForward(this.rules, this.settings, this.keys).session;
  }
}

function fastForward(rules: Rules, { seed, from }: PlaythroughSettings, keys: string) {
  const random = createRandom(seed);
  const game = new Game(createField(rules));
  if (from) game.field.load(ranksOf(from.board, rules.merge), from.score);
  else game.start(random);
  game.undosSpent = rules.undos.count - (from?.undosLeft ?? rules.undos.count);
  const session: Session = {
    board: game.position().board,
    moves: [],
    ...rulesToRecord(countedFrom(from?.score ?? 0, rules)),
  };
  for (const key of keys) {
    const direction = KEYS.indexOf(key as Key);
    const hasMoves = !isOutOfMoves(game, rules) || isWon(game, rules);
    if (key === UNDO && game.undosSpent < rules.undos.count && game.moves > 0) {
      game.undo(Math.min(rules.undos.depth, game.moves));
      session.moves.length = game.moves;
    } else if (hasMoves && direction >= 0 && game.field.legalMoves() & (1 << direction))
      session.moves.push(game.play(direction, random));
    else throw new InputError(`move ${game.moves + 1}, ${shown(key)}, is not a legal move`);
  }
  return { position: { ...game.position(), ...rulesToCarry(rules) }, randomState: random.save(), session };
}

/** Checks the field to play on from, and returns the rules with its walls beside their own. */
function rulesFrom(from: NonNullable<PlaythroughSettings['from']>, rules: Rules): Rules {
  const [found, wanted] = [checkBoard(from?.board, rules.merge), rules.size].map(makeSize);
  if (found !== wanted) throw new InputError(`the field to play on from is ${found}, not ${wanted}`);
  checkWhole(from.score ?? 0, 'the score', 0, Number.MAX_SAFE_INTEGER);
  checkWhole(from.undosLeft ?? 0, 'the number of undos left', 0, rules.undos.count);
  const walls = wallsOn(withWalls(from.board, rules.walls));
  if (from.movesLeft === undefined) return { ...rules, walls };
  if (rules.moveLimit === null) throw new InputError('a game without a move limit has no number of moves left');
  return { ...rules, walls, moveLimit: checkWhole(from.movesLeft, 'the number of moves left', 1, rules.moveLimit) };
}

/** A session's score starts at 0, so its goal is the points still needed. A game that has them is past its limit too. */
function countedFrom(score: number, rules: Rules): Rules {
  if (rules.goalScore === null) return rules;
  return score < rules.goalScore
    ? { ...rules, goalScore: rules.goalScore - score }
    : { ...rules, goalScore: null, moveLimit: null };
}
