export { InputError } from '../core/input-error.js';
export { createRandom, type Random, type RandomState } from '../core/random.js';
export type { ReadOptions, Title } from '../core/records.js';
export type { Input } from '../core/text-chunks.js';
export { type Answer, type Case, makeAnswer, makeCases } from '../drops/cases.js';
export { click } from '../drops/game.js';
export { parseCases, type ReplayOptions, replay, type Step, trace } from '../drops/replay.js';
export type { Board, Cell, Click, Drop, Heading, RuleSet, State, Tick } from '../drops/rules.js';
