// Finds a log's own keys, scores and times. A name alone is weak evidence, so each value is held against the moves.

import { sum } from '../../../core/lists.js';
import { KEYS, type Key } from '../../rules/move.js';
import { Clock, timeNameAmong } from './clock.js';
import { type Layout, namesIn } from './layout.js';
import { ranksIn } from './logged-game.js';
import { cellIn, type LogRecord, OUTER, textIn, valueIn } from './record.js';
import { type MarksOf, splitGames } from './split.js';
import { type Step, stepsBetween } from './steps.js';

/** What a log says of a field, and of the move that led to it. */
export interface Marks {
  key?: Key;
  score?: number;
  /** The move's own points. */
  points?: number;
  /** The score at the end of the game. */
  finalScore?: number;
  /** In milliseconds. */
  time?: number;
}

type Side = 'early' | 'late';
type Records = { [side in Side]?: LogRecord } & { time?: number };
interface SampleStep {
  before: Records;
  after: Records;
  ways: Step[];
}

interface Column {
  name: string;
  side: Side;
  evidence: number;
}

const SAMPLE_STEPS = 200;
/** A column of any name counts if this share of the moves, and so many, bear it out. */
const CLEAR = { share: 0.9, moves: 8 };
/** These two are in the order of KEYS. */
const KEY_WORDS = [/left$|←/i, /right$|→/i, /up$|↑/i, /down$|↓/i];
const KEY_LETTERS = ['adws', 'hlkj'];
const SCORE_NAME = /^(?!.*(?:best|high|max|top|record|target|goal)).*(?:score|points)/i;

export function findMarks(sample: LogRecord[], layout: Layout): { marksOf: MarksOf<Marks>; clock: Clock } {
  const steps = sampleSteps(sample, layout);
  const records = sample.filter(({ edge }) => !edge);
  const names = namesIn(records).filter((name) => !layout.ids.names.includes(name));
  const finalName = names.find((name) => SCORE_NAME.test(name) && (name.startsWith(OUTER) || /final/i.test(name)));
  const own = names.filter((name) => name !== finalName && !name.startsWith(OUTER));
  const columns = own.flatMap((name) => (['early', 'late'] as const).map((side) => ({ name, side })));
  const best = <T extends Column>(tried: (T | undefined)[]): T | undefined =>
    tried.filter((one) => one !== undefined).sort((one, other) => other.evidence - one.evidence)[0];
  const keys = best(columns.map((column) => asKeys(column, steps)));
  const scores = best([true, false].flatMap((isTotal) => columns.map((column) => asScores(column, isTotal, steps))));
  const timeName = timeNameAmong(own) ?? '';
  const clock = new Clock(
    timeName,
    records.slice(0, 20).map((record) => valueIn(record, timeName)),
  );

  const marksOf = (record: LogRecord, isLate: boolean): Marks => {
    const side = isLate ? 'late' : 'early';
    const marks: Marks = {};
    const key = keys?.side === side && keys.meanings.get(textIn(record, keys.name));
    if (key) marks.key = key;
    const score = scores?.side === side ? numberIn(record, scores.name) : NaN;
    if (score >= 0) marks[scores?.isTotal ? 'score' : 'points'] = score;
    if (finalName && !isLate && numberIn(record, finalName) > 0) marks.finalScore = numberIn(record, finalName);
    // A record of two fields is written when the second has appeared.
    if (timeName && isLate === layout.places.length > 1)
      marks.time = clock.read(valueIn(record, timeName), record.line);
    return marks;
  };
  return { marksOf, clock };
}

function sampleSteps(sample: LogRecord[], layout: Layout): SampleStep[] {
  const steps: SampleStep[] = [];
  const recordsOf = (record: LogRecord, isLate: boolean): Records => (isLate ? { late: record } : { early: record });
  for (const { entries, sizes, fault } of splitGames(sample, layout, recordsOf)) {
    const size = sizes.find(({ rows }) => rows === layout.size?.rows) ?? sizes[0];
    for (let at = 1; at < entries.length && steps.length < SAMPLE_STEPS && !fault; at++) {
      const [before, after] = [entries[at - 1], entries[at]];
      const ways = stepsBetween(ranksIn(before), ranksIn(after), size, layout.notation.merge);
      if (ways.length > 0) steps.push({ before, after, ways });
    }
  }
  return steps;
}

/** A word means what it says, even if the moves disagree. A code, such as 0 to 3, means the key that it goes with. */
function asKeys({ name, side }: Omit<Column, 'evidence'>, steps: SampleStep[]) {
  const seen = new Map<string, Key[][]>();
  for (const { after, ways } of steps) {
    const label = after[side] ? textIn(after[side], name) : '';
    if (label) seen.set(label, [...(seen.get(label) ?? []), ways.map(({ key }) => key)]);
    if (seen.size > 2 * KEY_WORDS.length) return undefined;
  }
  const isTyped = (letters: string): boolean =>
    [...seen.keys()].some((label) => /^[^lrud]$/i.test(label) && letters.includes(label.toLowerCase()));
  const letters = KEY_LETTERS.find(isTyped) ?? 'lrud';
  const wordOf = (label: string): Key | undefined =>
    KEYS.find((_, at) => KEY_WORDS[at].test(label) || label.toLowerCase() === letters[at]);
  const labels = Array.from(seen, ([label, choices]) => {
    const countOf = (key?: Key): number => choices.filter((keys) => keys.includes(key as Key)).length;
    const [usual] = KEYS.toSorted((one, other) => countOf(other) - countOf(one));
    return { label, usual, moves: choices.length, steady: countOf(usual), named: countOf(wordOf(label)) };
  });
  const [moves, steady, named] = (['moves', 'steady', 'named'] as const).map((part) =>
    sum(labels.map((one) => one[part])),
  );
  const isSteady =
    steady >= Math.max(CLEAR.moves, CLEAR.share * moves) && new Set(labels.map(({ usual }) => usual)).size > 1;
  const words = labels.filter(({ label }) => wordOf(label) && (label.length > 1 || /key|move|act|dir/i.test(name)));
  const areCodes = isSteady && new Set(labels.map(({ usual }) => usual)).size === labels.length;
  if (seen.size === 1 && moves > 2 && 2 * named < moves) return undefined; // a prompt, and no answer
  if (!areCodes && 2 * words.length <= labels.length) return undefined;
  const byCode = new Map(labels.map(({ label, usual }) => [label, usual]));
  const meanings = { get: (label: string) => (words.length > 0 ? wordOf(label) : byCode.get(label)) };
  return { name, side, evidence: steady + named, meanings };
}

/** A score that is wrong, as by a factor, still rises when the right one does, which shows what it belongs to. */
function asScores({ name, side }: Omit<Column, 'evidence'>, isTotal: boolean, steps: SampleStep[]) {
  const valueAt = (records: Records): number => (records[side] ? numberIn(records[side], name) : NaN);
  let [told, scoring, exact, alike, rises] = [0, 0, 0, 0, 0];
  for (const { before, after, ways } of steps) {
    const logged = valueAt(after) - (isTotal ? valueAt(before) : 0);
    if (Number.isNaN(logged)) continue;
    told++;
    rises += Number(logged > 0);
    scoring += Number(logged !== 0 || ways.every(({ points }) => points > 0));
    exact += Number(logged > 0 && ways.some(({ points }) => points === logged));
    alike += Number(ways.some(({ points }) => points > 0 === logged > 0));
  }
  const isShown = exact >= Math.max(CLEAR.moves / 2, CLEAR.share * scoring);
  // A plain `score` that only rises is meant as one, however it is counted.
  const isMeant = alike >= CLEAR.share * told || (isTotal && rises > told / 2 && /^score\b/i.test(name));
  return isShown || (SCORE_NAME.test(name) && isMeant)
    ? { name, side, isTotal, evidence: 2 * exact + alike }
    : undefined;
}

function numberIn(record: LogRecord, name: string): number {
  const text = textIn(record, name);
  return /\d/.test(text) ? cellIn(text) : NaN;
}
