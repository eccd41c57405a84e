// The rules of a game as one value. Every engine, bot and reader is told them, and assumes none.
import { InputError } from '../../core/input-error.js';
import { DOUBLING, type MergeRule } from './merge.js';
import { type Odds, parseOdds, USUAL_SPAWN } from './odds.js';
import type { Size } from './size.js';
import { NO_UNDOS, type Undos } from './undos.js';
import { NO_WALLS, type Walls } from './walls.js';

export interface Rules {
  /** With `walls`, it says which cells form the lines: see lines.ts. */
  size: Size;
  walls: Walls;
  merge: MergeRule;
  /** These three say which tiles appear: see chance.ts. */
  spawn: Odds;
  startTiles: number;
  newTiles: number;
  /** The rest say when a game ends: see ending.ts. There is at most one kind of goal. */
  goal: number | null;
  goalScore: number | null;
  moveLimit: number | null;
  undos: Undos;
  maxMoves: number;
}

export type RuleName = keyof Rules;

/** The original game, played to its end. */
export const CLASSIC: Rules = {
  size: { rows: 4, columns: 4 },
  walls: NO_WALLS,
  merge: DOUBLING,
  spawn: /* @__PURE__ */ parseOdds(USUAL_SPAWN, DOUBLING),
  startTiles: 2,
  newTiles: 1,
  goal: null,
  goalScore: null,
  moveLimit: null,
  undos: NO_UNDOS,
  maxMoves: 1_000_000,
};

/** The rules that every tuned path follows. A path that follows another names it beside these; never add one here. */
export const BASIC_RULES: readonly RuleName[] = ['size', 'spawn', 'startTiles', 'newTiles', 'goal', 'maxMoves'];

/** The further rules that change no slide and no new tile, but only how a game ends. */
export const ENDING_RULES: readonly RuleName[] = ['goalScore', 'moveLimit', 'undos'];

export function classicOn(size: Size): Rules {
  return { ...CLASSIC, size };
}

/** Whether every rule but the named ones is the classic one. A tuned path is chosen only if this holds. */
export function usesOnly(rules: Rules, names: readonly RuleName[]): boolean {
  return otherRule(rules, names) === undefined;
}

/** The same for a tuned path that has no general form, and so must refuse. */
export function checkUsesOnly(rules: Rules, names: readonly RuleName[], who: string): void {
  const other = otherRule(rules, names);
  if (other) throw new InputError(`${who} cannot follow the rule --${other.replace(/[A-Z]/g, '-$&').toLowerCase()}`);
}

function otherRule(rules: Rules, names: readonly RuleName[]): RuleName | undefined {
  return (Object.keys(rules) as RuleName[]).find((name) => !names.includes(name) && rules[name] !== CLASSIC[name]);
}
