// Reads a log of fields by its evidence: docs/formats.md describes what it takes, and docs/methods.md how.

import { blaming, InputError } from '../../../core/input-error.js';
import { withoutPadding } from '../../../core/text/characters.js';
import { jsonValues } from '../../../core/text/json-values.js';
import type { ReadOptions } from '../../../core/text/records.js';
import { SEPARATORS } from '../../../core/text/table-rows.js';
import type { Line, Rereadable } from '../../../core/text/text-lines.js';
import { DOUBLING, FIBONACCI, parseMerge } from '../../rules/merge.js';
import { classicOn } from '../../rules/rules.js';
import type { Size } from '../../rules/size.js';
import { overridden, type StatedRules } from '../../rules/stated.js';
import { boardOfRanks } from '../../rules/tiles.js';
import { parseWalls } from '../../rules/walls.js';
import type { Columns } from '../form.js';
import { type FoundGame, foundGame, type Note } from '../found-game.js';
import { parseRulesComment } from '../rules-comment.js';
import type { Move, Session } from '../session.js';
import { auditGuesses, auditKeys, auditScores, Placings } from './audit.js';
import type { Clock } from './clock.js';
import type { Notation, Place } from './fields.js';
import { isGrid, JSON_READINGS, jsonRecords } from './json.js';
import { isConvincing, type Layout, layoutOf, type Trial, tryPlaces } from './layout.js';
import { findMarks, type Marks } from './marks.js';
import { turnsOf } from './moves.js';
import { boardRecords, lineRecords } from './printed.js';
import type { LogRecord } from './record.js';
import { type LoggedGame, looksLikeStart, ranksIn, splitGames } from './split.js';
import { tableRecords } from './table.js';

export interface LogOptions extends ReadOptions {
  columns?: Columns;
  size?: Size;
  exponents?: boolean;
  /** They override those that the log states in a comment. */
  rules?: StatedRules;
}

/** One way to cut a text into records. */
interface Syntax {
  cut(lines: Iterable<Line>): Generator<LogRecord, void>;
  kind: 'json' | 'table' | 'printed';
}

interface Choice {
  syntax: Syntax;
  sample: LogRecord[];
  trials: Trial[];
}

/** No other syntax is tried after one whose moves weigh this much, as five do on a 4x4 field. */
const CLEAR_WEIGHT = 150;
/** The layout is found from the first records. If they hold no two of one game, more are taken. */
const SAMPLE_RECORDS = [1000, 50_000];
const NO_GAME =
  'no game found: a session begins with its field size alone on a line, and a log holds the field after every move, ' +
  'the oldest first';

export function* readLog(lines: Rereadable, head: string, options: LogOptions): Generator<FoundGame, void> {
  const stated = head
    .split(/\r\n?|\n/)
    .map((text, at) => blaming(at + 1, () => parseRulesComment(text.replace(/^[\s"]+/, ''))));
  const { walls, ...rules } = overridden(Object.assign({}, ...stated), options.rules);
  const notations = notationsFor({ ...options, rules: { ...rules, walls } });
  const { syntax, sample, trials } = bestSyntax(lines, syntaxesFor(head, options), notations, options.columns);
  const layout = layoutOf(sample, trials);
  const { marksOf, clock } = findMarks(sample, layout);
  const placings = new Placings();
  const onSkipped = ({ line, text }: LogRecord): void => options.onTitle?.({ line, text: withoutPadding(text) });
  let games = 0;
  for (const game of splitGames(syntax.cut(lines.last()), layout, marksOf, onSkipped)) {
    games++;
    yield foundGame(game, () => sessionOf(game, layout, rules, clock, placings));
  }
  if (games === 0) throw new InputError('the log holds no field with a tile on it', 1);
}

function syntaxesFor(head: string, { size }: LogOptions): Syntax[] {
  const inList = /^\s*\[\s*(?:\{|\[\s*\[)/m.test(
    head.slice(Math.max(0, head.search(/^\s*[[{]/m))).split(/[\]}]/, 1)[0],
  );
  const json = JSON_READINGS.map(
    (reading): Syntax => ({ kind: 'json', cut: (lines) => jsonRecords(jsonValues(lines, inList), reading) }),
  );
  const countOf = (separator: string): number => head.split(separator).length;
  const tables = SEPARATORS.filter((separator) => separator === ' ' || countOf(separator) > 1).map(
    (separator): Syntax => ({ kind: 'table', cut: (lines) => tableRecords(lines, separator) }),
  );
  const printed = [() => size?.rows ?? Infinity, (width: number) => width].map(
    (heightOf): Syntax => ({ kind: 'printed', cut: (lines) => boardRecords(lines, heightOf) }),
  );
  const named: Syntax = { kind: 'printed', cut: lineRecords };
  const texts = /[=:]\s*[\w(]*\[/.test(head) ? [named, ...tables, ...printed] : [...tables, ...printed, named];
  return /^\s*[[{]/m.test(head) ? [...json, ...texts] : texts;
}

function notationsFor({ size, exponents, rules = {} }: LogOptions): Notation[] {
  const walls = parseWalls(rules.walls ?? '');
  const merges = rules.merge === undefined ? [DOUBLING, FIBONACCI] : [parseMerge(rules.merge)];
  const all = merges.flatMap((merge) => [false, true].map((asRanks) => ({ merge, exponents: asRanks, size, walls })));
  // Fibonacci tiles as ranks are too rare to be worth the risk of a wrong guess.
  return all.slice(0, 3).filter((notation) => notation.exponents === (exponents ?? notation.exponents));
}

function bestSyntax(lines: Rereadable, syntaxes: Syntax[], notations: Notation[], columns?: Columns): Choice {
  let best: Choice | undefined;
  let fault: LogRecord | undefined;
  let isJson = false;
  for (const most of SAMPLE_RECORDS) {
    let hasMore = false;
    for (const syntax of syntaxes) {
      if (syntax.kind !== 'json' && isJson) break;
      const sample: LogRecord[] = [];
      // One value of JSON may take any number of lines.
      for (const record of syntax.cut(lines.again(syntax.kind === 'json' ? Infinity : 20 * most)))
        if (sample.push(record) === most) break;
      hasMore ||= sample.length === most;
      if (syntax.kind === 'json') fault ??= sample.find((record) => record.fault);
      const given = columns && syntax.kind === 'table' ? placeOf(columns, sample) : undefined;
      if (columns && syntax.kind === 'table' && !given) continue;
      // Without a move to show it, a field counts only if the user or a JSON list says where it is.
      const isStated = (trial: Trial): boolean => !!given || (syntax.kind === 'json' && trial.place.count === 1);
      const trials = tryPlaces(sample, notations, given).filter(
        (trial) => trial.moves > trial.misses / 2 || isStated(trial),
      );
      isJson ||= syntax.kind === 'json' && isSurelyJson(sample, trials[0]);
      if (trials[0] && (!best || weightOf(trials[0]) > weightOf(best.trials[0]))) best = { syntax, sample, trials };
      if (isConvincing(best?.trials[0]) && weightOf((best as Choice).trials[0]) > CLEAR_WEIGHT) break;
    }
    if (!hasMore || (best && best.trials[0].moves > 0)) break;
  }
  if (columns && (!best || (best.syntax.kind === 'table' && best.trials[0].misses > 2 + best.trials[0].moves))) {
    const cause = `no game is in columns ${columns.first} to ${columns.last}, counted from 1`;
    throw new InputError(`${cause}; leave out --board-columns to have them found`, 1);
  }
  if (!best) throw new InputError(fault?.fault ?? NO_GAME, fault?.line ?? 1);
  const unread = best.trials[0].moves === 0 && best.sample.find(holdsMore);
  if (unread)
    throw new InputError(
      'this seems to hold more than one field, but no moves were found: a log needs the field after every move',
      unread.line,
    );
  return best;
}

/** The rows of printed boards may be lists too, each of which is valid JSON. */
function isSurelyJson(sample: LogRecord[], trial?: Trial): boolean {
  const sound = sample.filter(({ text, fault }) => !fault && /^\s*(?:\{|\[.*[[{])/s.test(text.slice(0, 200)));
  const isCutOff = sample.length === 1 && /^[\s[]*\{\s*"/.test(sample[0].text);
  return isConvincing(trial) || isCutOff || 2 * sound.length > sample.length;
}

/** A few numbers often look like a move by chance, and many do not. Without a move, a field that can be read wins. */
function weightOf({ moves, misses, size }: Trial): number {
  return size ? (2 * moves - misses) * size.rows * size.columns : -misses / 1000;
}

function placeOf({ first, last }: Columns, sample: LogRecord[]): Place | undefined {
  const name = sample.find(({ values }) => values.length >= last)?.names[first - 1];
  return name === undefined ? undefined : { name, count: last - first + 1 };
}

/** Whether a record has a list or a run of keys beside its field, or is a session whose moves cannot be read. */
function holdsMore({ names, values }: LogRecord): boolean {
  return values.some((value, at) => {
    if (Array.isArray(value)) return value.length > 0 && !isGrid(value);
    return names[at] === 'moves' ? value !== 0 : /^[lrudwas, ]{3,}$/i.test(String(value));
  });
}

function sessionOf(game: LoggedGame<Marks>, layout: Layout, rules: StatedRules, clock: Clock, placings: Placings) {
  const { merge } = layout.notation;
  // An earlier gap is named before a later fault.
  const sound = game.entries.filter(({ line }) => line < (game.fault?.line ?? Infinity));
  if (game.fault && sound.length > 0) turnsOf({ ...game, entries: sound }, layout, rules.newTiles);
  if (game.fault) throw game.fault;
  const start = ranksIn(game.entries[0]);
  if (game.entries.length === 1 && game.undos === 0 && !looksLikeStart({ ranks: start }, Infinity))
    throw new InputError('this is one field of a game under way; a log needs the field after every move', game.line);

  const { size, turns } = turnsOf(game, layout, rules.newTiles);
  if (turns.length === 0 && game.sizes.length > 1 && size.rows !== size.columns && !layout.size)
    throw new InputError(`a field of ${start.length} cells is not square, so give its --size, such as 4x5`, game.line);
  const { durations, notes: timeNotes } = clock.durationsOf(game.entries);
  const moves = turns.map(({ ways: [{ key, tiles }, other] }, at) => {
    const move: Move = { key, tile: tiles[0] };
    if (tiles.length > 1) move.moreTiles = tiles.slice(1);
    if (other) move.ambiguous = true;
    if (durations[at] !== undefined) move.ms = durations[at];
    return move;
  });
  const { startScore, notes: scoreNotes } = auditScores(game, turns, merge);
  const session: Session = { board: boardOfRanks(start, { ...classicOn(size), merge }), moves };
  session.rules = merge === DOUBLING ? rules : { ...rules, merge: merge.name };
  if (startScore > 0) session.startScore = startScore;
  if (game.undos > 0) session.undos = game.undos;
  const notes: Note[] = [
    ...scoreNotes,
    ...auditKeys(game, turns),
    ...auditGuesses(game, turns),
    ...placings.audit(turns, size),
  ];
  return { session, notes: [...notes, ...timeNotes] };
}
