import { checkOptions } from '../../core/input-error.js';
import type { Input } from '../../core/text/chunks.js';
import type { ReadOptions } from '../../core/text/records.js';
import type { BonusSettings } from '../bonus.js';
import { type Answer, type CaseReader, eachCase } from '../formats/cases.js';
import { type CaseRules, rulesOfCase } from '../formats/rules-comment.js';
import { MAX_SIDE } from '../game.js';
import { type Cell, type RuleSet, runClick, type State, type Tick } from '../rules.js';
import { ChainField } from './chain-field.js';

/** A bonus that is left out is the one that a comment states, or else the usual one. */
export interface ReplayOptions extends ReadOptions, BonusSettings {
  /** Default: those that a comment such as `# rules arcade` states, or else `'judge'` unless a bonus is given. */
  rules?: RuleSet;
}

/** A case is a `start`, then for each click its `tick`s and the `click` that sums them up, and an `end`. */
export type Step =
  | { kind: 'start' | 'end'; state: State }
  | { kind: 'tick'; cell: Cell; tick: Tick }
  | { kind: 'click'; cell: Cell; state: State };

/** Yields each case's answer as soon as it is read. Memory follows the field, not the input. */
export function* replay(input: Input, options: ReplayOptions = {}): Generator<Answer, void> {
  for (const field of finalFields(input, options)) yield { tank: field.tank, board: field.board() };
}

/** As `replay`, but yields the tuned field itself, which the next case reuses. */
export function* finalFields(input: Input, options: ReplayOptions = {}): Generator<ChainField, void> {
  const rulesFor = ruleChooser(options);
  let field: ChainField | undefined;
  for (const cases of eachCase(input, options)) {
    // Each field gets room to spare, so that a file of growing cases allocates only a few.
    if (!field || field.largestSide < cases.side) field = new ChainField(Math.min(2 * cases.side + 20, MAX_SIDE));
    field.start(cases, rulesFor(cases));
    for (let clicks = cases.nextClicks(); clicks; clicks = cases.nextClicks()) field.clickAll(clicks);
    yield field;
  }
}

/** Yields every step of every case, by the plain rules. */
export function* trace(input: Input, options: ReplayOptions = {}): Generator<Step, void> {
  const rulesFor = ruleChooser(options);
  for (const cases of eachCase(input, options)) {
    let state: State = { board: cases.board(), tank: cases.tank, burst: cases.burst, ...rulesFor(cases) };
    yield { kind: 'start', state };
    for (const cell of cases.eachClick()) {
      const running = runClick(state, cell);
      let next = running.next();
      for (; !next.done; next = running.next()) yield { kind: 'tick', cell, tick: next.value };
      state = next.value;
      yield { kind: 'click', cell, state };
    }
    yield { kind: 'end', state };
  }
}

function ruleChooser(options: ReplayOptions): (cases: CaseReader) => CaseRules {
  const given = checkOptions(options);
  // Choosing before the first case refuses bad options even if the input is empty.
  let last = { stated: {}, rules: rulesOfCase(given, {}) };
  return ({ stated }) => {
    if (stated !== last.stated) last = { stated, rules: rulesOfCase(given, stated) };
    return last.rules;
  };
}
