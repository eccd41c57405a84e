import { type ReadOptions, RecordReader } from '../core/records.js';
import type { Input } from '../core/text-chunks.js';
import { type Answer, type Case, CaseReader } from './cases.js';
import { checkRuleSet } from './game.js';
import { ChainField } from './kernel/chain-field.js';
import { type Cell, type RuleSet, runClick, type State, type Tick } from './rules.js';

export interface ReplayOptions extends ReadOptions {
  /** Default: `'judge'`. */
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

/** As `replay`, but yields the one tuned field that every case reuses. */
export function* finalFields(input: Input, options: ReplayOptions = {}): Generator<ChainField, void> {
  const field = new ChainField(checkRuleSet(options.rules ?? 'judge'));
  for (const cases of eachCase(input, options)) {
    playCase(cases, field);
    yield field;
  }
}

/** Yields every step of every case, by the plain rules. */
export function* trace(input: Input, options: ReplayOptions = {}): Generator<Step, void> {
  const rules = checkRuleSet(options.rules ?? 'judge');
  for (const cases of eachCase(input, options)) {
    let state: State = { board: cases.board(), tank: cases.tank, burst: cases.burst, rules };
    yield { kind: 'start', state };
    while (cases.nextClick()) {
      const cell = { row: cases.row, column: cases.column };
      const running = runClick(state, cell);
      let next = running.next();
      for (; !next.done; next = running.next()) yield { kind: 'tick', cell, tick: next.value };
      state = next.value;
      yield { kind: 'click', cell, state };
    }
    yield { kind: 'end', state };
  }
}

/** Reads every case into memory. */
export function parseCases(input: Input, options?: ReadOptions): Case[] {
  return Array.from(eachCase(input, options), (cases) => {
    const clicks: Cell[] = [];
    while (cases.nextClick()) clicks.push({ row: cases.row, column: cases.column });
    return { board: cases.board(), tank: cases.tank, burst: cases.burst, clicks };
  });
}

/** Yields the reader once for each case, at the point where its clicks begin. */
function* eachCase(input: Input, options?: ReadOptions): Generator<CaseReader, void> {
  const records = new RecordReader(input, options);
  try {
    const cases = new CaseReader(records);
    while (cases.nextCase()) yield cases;
  } finally {
    records.close();
  }
}

function playCase(cases: CaseReader, field: ChainField): void {
  field.load(cases);
  while (cases.nextClick()) field.click(cases.row, cases.column);
}
