// Finds where the records of a log hold their fields, by trying each place until its fields are linked by moves.

import { InputError } from '../../../core/input-error.js';
import { groupedBy, range } from '../../../core/lists.js';
import { quoted } from '../../../core/wording.js';
import type { Size } from '../../rules/size.js';
import { fieldAt, isSameField, type LoggedField, movesAmong, type Notation, type Pair, type Place } from './fields.js';
import { type Ids, idReader, idsOf, isIdName } from './ids.js';
import { isGrid } from './json.js';
import { cellsIn, type LogRecord, OUTER, textIn } from './record.js';
import { FEWEST_CELLS, sizesOf } from './steps.js';

export interface Layout {
  /** One, or two where each record holds a field and the next. */
  places: Place[];
  notation: Notation;
  /** That of the first game, which others are likely to have too. */
  size?: Size;
  ids: Ids;
  /** Grids that most records have beside the field, such as a copy of it or a mask. */
  ignored: string[];
}

/** A place under trial. */
export interface Trial {
  place: Place;
  notation: Notation;
  size?: Size;
  moves: number;
  /** Steps that are no move, and fields that cannot be read. A step back, as by an undo or a new game, counts half. */
  misses: number;
  /** How well it explains the log. Above 0, it may be taken. */
  weight: number;
}

const TRIAL_RECORDS = 100;
/** A place is given up once its fields that are wrong outweigh the others by this much. */
const SLACK = 6;
/** What it is worth that a list, a header or the user marks a place, in moves on the smallest field. */
const MARKED_WEIGHT = 4;
/** With more places than this to try, only a table's first columns are tried as its ids. */
const MANY_PLACES = 20;
/** In a wide table, a field is taken to begin and end within so many columns of an edge or the middle. */
const MARGIN = 12;

export const isConvincing = (trial?: Trial): boolean => !!trial && trial.moves > 2 + 2 * trial.misses;

const byEvidence = (one: Trial, other: Trial): number => other.weight - one.weight;

/**
 * The best trial first. If the games are interleaved, each name is tried as the one that tells them apart. `trustsShapes`
 * says that a list or a run of names marks a field even without a move.
 */
export function tryPlaces(sample: LogRecord[], notations: Notation[], trustsShapes: boolean, given?: Place): Trial[] {
  const records = sample.filter(
    ({ edge, fault, values }) => !edge && !fault && (values.length >= FEWEST_CELLS || values.some(isGrid)),
  );
  const names = namesIn(records);
  const groupings = [[], names.filter(isIdName), ...names.filter(isNearEdge).map((name) => [name])];
  let best: Trial[] = [];
  for (const [at, places] of (given ? [[given]] : [namedPlaces(records), anyPlaces(records)]).entries()) {
    const isMarked = ({ name }: Place): boolean => !!given || (at === 0 && trustsShapes && name !== 'column 1');
    for (const ids of places.length > MANY_PLACES ? groupings.slice(0, 5) : groupings) {
      const games = gamesIn(records, ids);
      const trials = notations.flatMap((notation) =>
        places.map((place) => trialOf(games, place, notation, isMarked(place))),
      );
      const [top] = trials.sort(byEvidence);
      if (top && (!best[0] || (top.moves > best[0].moves && top.weight > best[0].weight))) best = trials;
      if (isConvincing(best[0]) || (best[0]?.moves > 0 && best[0].misses === 0 && at === 0)) return best;
    }
  }
  return best;
}

export function layoutOf(sample: LogRecord[], trials: Trial[]): Layout {
  const records = sample.filter(({ edge }) => !edge);
  const { place, notation, size, moves } = untied(trials, records);
  const fieldsAt = (one: Place) => records.map((record) => soundField(record, one, notation));
  const fields = fieldsAt(place);
  const held = fields.filter(Boolean).length;
  const leadsTo = (from: typeof fields, to: typeof fields): boolean => {
    const pairs = from.flatMap((one, at): Pair[] => (one && to[at] && one.sum < to[at].sum ? [[one, to[at]]] : []));
    return 2 * movesAmong(pairs, notation).moves > Math.max(1, changesIn(fields));
  };
  let places = [place];
  for (const other of [...namedPlaces(records), ...anyPlaces(records)]) {
    if (places.length > 1 || other.count !== place.count || other.name === place.name) continue;
    const theirs = fieldsAt(other);
    if (leadsTo(fields, theirs)) places = [place, other];
    else if (leadsTo(theirs, fields)) places = [other, place];
  }
  const sums = new Set([undefined, ...places.flatMap(fieldsAt).map((field) => field?.sum)]);
  const rival = trials.find(
    (trial) =>
      trial.place.count === place.count &&
      trial.moves > Math.max(trial.misses, moves / 2, 2) &&
      !overlap(trial.place, places, records) &&
      records.some((record) => !sums.has(soundField(record, trial.place, trial.notation)?.sum)),
  );
  if (rival) throw tie(place, rival.place, records);
  const isCommon = (name: string): boolean =>
    records.filter(({ names }, at) => fields[at] && names.includes(name)).length > Math.max(2, held / 2);
  return {
    places,
    notation,
    size,
    ids: idsFor(records, fields, notation, places),
    ignored: namesIn(records).filter(isCommon),
  };
}

function trialOf(games: LogRecord[][], place: Place, notation: Notation, isMarked: boolean): Trial {
  const pairs: Pair[] = [];
  let [unread, falls] = [0, 0];
  for (const game of games) {
    let before: LoggedField | undefined;
    for (const record of game) {
      // Most places are wrong, and their sums soon show it.
      if (unread + 2 * falls > pairs.length + SLACK) break;
      const field = fieldAt(record, place, notation);
      if (typeof field === 'string') unread++;
      if (before && field === undefined && record.names.includes(place.name)) falls += 2;
      if (typeof field !== 'object' || (before && isSameField(before, field))) continue;
      if (before && before.sum > field.sum) falls++;
      else if (before) pairs.push([before, field]);
      before = field;
    }
  }
  const isHopeless = unread > pairs.length || pairs.every(([before, after]) => before.sum === after.sum);
  const { moves, size } = movesAmong(isHopeless ? [] : pairs, notation);
  const misses = unread + falls / 2 + pairs.length - moves;
  // A few numbers often look like a move by chance, and many do not.
  const evidence = size ? (moves - misses) * (size.rows * size.columns - FEWEST_CELLS + 1) : 0;
  const weight = isMarked ? Math.max(0, evidence) + MARKED_WEIGHT / (1 + Math.sign(unread)) : evidence;
  return { place, notation, size, moves, misses, weight };
}

/** A short log may fit several runs of columns equally well. */
function untied([best, ...others]: Trial[], records: LogRecord[]): Trial {
  const isTied = (trial: Trial): boolean =>
    trial.place !== best.place &&
    trial.moves > 0 &&
    byEvidence(trial, best) === 0 &&
    overlap(trial.place, [best.place], records);
  const other = others.find(isTied);
  if (other) throw tie(best.place, other.place, records);
  return best;
}

function tie(one: Place, other: Place, records: LogRecord[]): InputError {
  const [[first, last], [from, to]] = [one, other].map((place) => columnsOf(place, records));
  const { line, text } = records.find(({ names }) => names.includes(one.name)) as LogRecord;
  const cause = /^\s*[[{]/.test(text)
    ? `both ${quoted(one.name)} and ${quoted(other.name)} hold a game; give each game records of its own`
    : `columns ${first}-${last} and ${from}-${to} both fit a game; choose one with --board-columns`;
  return new InputError(cause, line);
}

/** Keeps each likely name that does not tear games apart, and adds any other that joins more fields by moves. */
function idsFor(records: LogRecord[], fields: (LoggedField | undefined)[], how: Notation, places: Place[]): Ids {
  const movesBy = (names: string[]): number => {
    const read = idReader(idsOf(names));
    const latest = new Map<string, LoggedField>();
    const pairs = records.flatMap((record, at): Pair[] => {
      const [field, id] = [fields[at], JSON.stringify(read(record, !!fields[at]))];
      const before = latest.get(id);
      if (field) latest.set(id, field);
      return field && before && before.sum < field.sum ? [[before, field]] : [];
    });
    return movesAmong(pairs, how).moves;
  };
  const others = namesIn(records).filter((name) => !overlap({ name, count: 1 }, places, records));
  const ungrouped = movesBy([]);
  let names = others.filter((name) => isIdName(name) && movesBy([name]) >= 0.75 * ungrouped);
  for (let most = movesBy(names); ; ) {
    const tried = others.filter(isNearEdge).map((name) => ({ name, moves: movesBy([...names, name]) }));
    const [best] = tried.sort((one, other) => other.moves - one.moves);
    if (!best || best.moves <= most) return idsOf(names);
    [names, most] = [[...names, best.name], best.moves];
  }
}

/** Each value that is a grid, and each run of names that differ only in their numbers, such as `c0` to `c15`. */
function namedPlaces(records: LogRecord[]): Place[] {
  const grids = new Set(records.flatMap(({ names, values }) => names.filter((_, at) => isGrid(values[at]))));
  const { names = [] } = usualRecord(records) ?? {};
  const stems = names.map((name) => name.replace(/\d+/g, ''));
  const starts = range(0, names.length + 1).filter((at) => at === 0 || stems[at] !== stems[at - 1]);
  const runs = starts.slice(1).map((end, at) => ({ name: names[starts[at]], count: end - starts[at] }));
  return [
    ...Array.from(grids, (name) => ({ name, count: 1 })),
    ...runs.filter(({ count }) => count >= (grids.size > 1 ? 2 : FEWEST_CELLS)),
  ];
}

/** Each run of values that are as many cells as a field has. */
function anyPlaces(records: LogRecord[]): Place[] {
  const { names = [], values = [] } = usualRecord(records) ?? {};
  const own = values.filter((_, at) => !names[at].startsWith(OUTER));
  const edges = range(0, own.length + 1).filter(isNearEdge);
  const mayBeField = (run: unknown[]): boolean => {
    const cells = cellsIn(run);
    return (
      run.every(Array.isArray) === run.some(Array.isArray) && !cells.includes(NaN) && sizesOf(cells.length).length > 0
    );
  };
  return edges.flatMap((first) =>
    edges
      .filter((end) => end > first + 1 && mayBeField(own.slice(first, end)))
      .map((end) => ({ name: names[first], count: end - first })),
  );
}

function usualRecord(records: LogRecord[]): LogRecord | undefined {
  const some = records.slice(0, TRIAL_RECORDS).sort((one, other) => one.values.length - other.values.length);
  return some[Math.floor(0.75 * some.length)];
}

/** Some records, by game. A game of one record shows nothing. */
function gamesIn(records: LogRecord[], ids: string[]): LogRecord[][] {
  const games = groupedBy(records, (record) => JSON.stringify(ids.map((name) => textIn(record, name))));
  let room = TRIAL_RECORDS;
  return games.flatMap((game) => {
    const taken = game.length > 1 || ids.length === 0 ? game.slice(0, room) : [];
    room -= taken.length;
    return taken.length > 0 ? [taken] : [];
  });
}

function soundField(record: LogRecord, place: Place, notation: Notation): LoggedField | undefined {
  const field = fieldAt(record, place, notation);
  return typeof field === 'object' ? field : undefined;
}

function changesIn(fields: (LoggedField | undefined)[]): number {
  return fields.filter((field, at) => field && field.sum !== fields[at - 1]?.sum).length;
}

/** Counted from 1, both ends included. */
function columnsOf({ name, count }: Place, records: LogRecord[]): [number, number] {
  const before = records.find(({ names }) => names.includes(name))?.names.indexOf(name) ?? 0;
  return [before + 1, before + count];
}

function overlap(place: Place, others: Place[], records: LogRecord[]): boolean {
  const [first, last] = columnsOf(place, records);
  return others.some((other) => {
    const [from, to] = columnsOf(other, records);
    return place.count + other.count === 2 ? place.name === other.name : first <= to && from <= last;
  });
}

export function namesIn(records: LogRecord[]): string[] {
  return [...new Set([...new Set(records.map(({ names }) => names))].flat())];
}

function isNearEdge(_: unknown, at: number, { length }: unknown[]): boolean {
  return [0, length / 2, length - 1].some((edge) => Math.abs(at - edge) <= MARGIN);
}
