// Sorts the fields of a log into games, and takes back the moves that were undone.

import { InputError } from '../../../core/input-error.js';
import { grouped } from '../../../core/wording.js';
import { WALL_RANK } from '../../rules/offsets.js';
import type { Size } from '../../rules/size.js';
import { EMPTY } from '../../rules/tiles.js';
import { fieldAt, fieldsAmong, isSameField, type LoggedField, movesAmong } from './fields.js';
import { idReader } from './ids.js';
import { LIST_NAME } from './json.js';
import type { Layout } from './layout.js';
import { type LogRecord, textIn } from './record.js';
import { onlyAdds } from './steps.js';

/** What a record says of a field. `late` is what the record before says, since many log a move beside its start. */
export type MarksOf<Marks> = (record: LogRecord, isLate: boolean) => Marks;
export interface BasicMarks {
  time?: number;
  key?: unknown;
}

/** A field of a game. Its ranks are kept as a text, which takes a quarter of the memory. */
export type Entry<Marks> = Marks & { line: number; cells: string; sum: number; timeBefore?: number };

export interface LoggedGame<Marks> {
  line: number;
  game: string;
  tester: string;
  sizes: Size[];
  /** The fields that stand. */
  entries: Entry<Marks>[];
  undos: number;
  fault?: InputError;
  /** What the last record said of a move that would follow it. */
  leftOver?: Marks;
  /** A line at which a key changed nothing. */
  idleKeyLine?: number;
  /** A line at which a new game and an undo could not be told apart. */
  doubtLine?: number;
}

interface OpenGame<Marks> extends LoggedGame<Marks> {
  last?: LoggedField;
  time?: number;
  /** How many tiles a new game of this log may begin with. */
  startTiles: number;
  /** The number of the latest record that belonged to it. */
  seenAt: number;
}

/** Games may be interleaved, so one is over only when so many records have come without it. This bounds the memory. */
export const LONGEST_PAUSE = 200_000;
/** Without an id, a return to the starting field from further away than this is a new game. */
const DEEPEST_UNDO = 3;
const decoder = new TextDecoder();

/** Yields the games in the order of their first lines. `onSkipped` gets each record that holds no field. */
export function* splitGames<Marks extends BasicMarks>(
  records: Iterable<LogRecord>,
  layout: Layout,
  marksOf: MarksOf<Marks>,
  onSkipped?: (record: LogRecord) => void,
): Generator<LoggedGame<Marks>, void> {
  const { ids, notation } = layout;
  const readIds = idReader(ids);
  const open = new Map<string, OpenGame<Marks> | 'paused'>();
  const queue: [id: string, game: OpenGame<Marks>][] = [];
  let count = 0;
  let latest: OpenGame<Marks> | undefined;
  /** Set from the start of a JSON list until its first field. It holds the fields beside the list. */
  let beside: LoggedField[] | undefined;

  for (const record of records) {
    const { line, edge } = record;
    if (edge) {
      const fields = fieldsAmong(record.values, notation).sort((one, other) => one.sum - other.sum);
      beside = edge === 'start' ? fields : undefined;
      for (const field of edge === 'end' ? fields : [])
        if (latest?.last && isOneShape(field, latest.last) && field.sum > latest.last.sum) add(latest, field, line);
      if (edge === 'end') latest = undefined;
      continue;
    }
    const found = fieldsOf(record, layout, latest?.last);
    const texts = readIds(record, found.length > 0);
    if (found.length === 0) {
      onSkipped?.(record);
      continue;
    }
    const id = JSON.stringify(texts);
    const begin = (): OpenGame<Marks> => {
      const [game, tester] = [ids.game, ids.tester].map((name) => (name ? texts[ids.names.indexOf(name)] : ''));
      const begun = { line, game: game || textIn(record, LIST_NAME), tester, sizes: [], entries: [], undos: 0 };
      queue.push([id, { ...begun, startTiles: 2, seenAt: count }]);
      open.set(id, queue[queue.length - 1][1]);
      return queue[queue.length - 1][1];
    };
    const known = open.get(id);
    let game = typeof known === 'object' ? known : begin();
    const [first] = found;
    if (known === 'paused' && !(typeof first === 'object' && looksLikeStart(first, game.startTiles))) {
      const cause = `this game goes on after more than ${grouped(LONGEST_PAUSE)} records of others; sort the log by game`;
      game.fault = new InputError(cause, line);
    }
    const earlier = (beside ?? []).filter(
      (one) => typeof first === 'object' && isOneShape(one, first) && one.sum < first.sum,
    );
    for (const [at, field] of [...earlier, ...found].entries()) {
      if (typeof field === 'string') {
        game.fault ??= new InputError(field, line);
        continue;
      }
      const verdict = beginsAnew(game, field, layout, beside !== undefined && at === 0);
      if (verdict === true || verdict === 'likely') {
        game.seenAt = -Infinity;
        game = begin();
      }
      if (typeof verdict === 'string') game.doubtLine ??= line;
      const isFirst = at === earlier.length;
      add(game, field, line, { ...game.leftOver, ...(isFirst && marksOf(record, false)) } as Marks);
      game.leftOver = isFirst ? marksOf(record, true) : undefined;
    }
    [beside, latest, game.seenAt] = [undefined, game, ++count];
    while (count - queue[0][1].seenAt > LONGEST_PAUSE) {
      const [overId, over] = queue.shift() as (typeof queue)[0];
      if (open.get(overId) === over) open.set(overId, 'paused');
      yield over;
    }
  }
  for (const [, game] of queue) yield game;
}

/** The record's fields in the order of play, or what is wrong with them. */
function fieldsOf(record: LogRecord, layout: Layout, last?: LoggedField): (LoggedField | string)[] {
  const { places, notation, ignored, size } = layout;
  if (record.fault) return [record.fault];
  const found = places.flatMap((place) => fieldAt(record, place, notation) ?? []);
  if (places[0].count > 1 || found.some((field) => typeof field === 'string')) return found;
  // A field may stand under a name of its own, as the first or the last often does.
  const isUnread = (name: string) =>
    !places.some((place) => place.name === name) && !(found[0] && ignored.includes(name));
  const cells = (found[0] as LoggedField | undefined)?.ranks.length ?? (size && size.rows * size.columns);
  const others = fieldsAmong(
    record.values.filter((_, at) => isUnread(record.names[at])),
    notation,
  ).filter(({ ranks }) => ranks.length === (cells ?? ranks.length));
  if (others.length === 0) return found;
  const isBehind = ({ sum }: LoggedField): number => Number(sum < (last?.sum ?? 0));
  return [...(found as LoggedField[]), ...others].sort((a, b) => isBehind(a) - isBehind(b) || a.sum - b.sum);
}

/** Whether a field begins a new game. One that looks like a start and stood earlier may be either. */
function beginsAnew(
  game: OpenGame<BasicMarks>,
  field: LoggedField,
  { ids, notation }: Layout,
  opensList: boolean,
): boolean | 'likely' | 'unlikely' {
  const { last, entries } = game;
  if (!last || isSameField(last, field)) return false;
  const isStart = looksLikeStart(field, game.startTiles);
  const isMove = (): boolean => movesAmong([[last, field]], notation).moves > 0;
  if (opensList && (isStart || !ids.game)) return isStart || !isMove();
  if (!isOneShape(last, field)) return looksLikeStart(field, Infinity);
  if (!isStart) return false;
  if (field.sum > last.sum) return entries.length === 1 && !ids.game && !isMove();
  const runsBackward = (entries.at(-2)?.sum ?? 0) > last.sum && movesAmong([[field, last]], notation).moves > 0;
  if (runsBackward) return false;
  const cells = decoder.decode(field.ranks);
  const depth = entries.length - 1 - entries.findLastIndex((entry) => entry.cells === cells);
  if (depth === entries.length) return !isMove();
  if (depth > DEEPEST_UNDO && !(ids.game && depth <= 2 * DEEPEST_UNDO)) return true;
  if (ids.game) return false;
  return depth > 1 && !last.ranks.includes(EMPTY) ? 'likely' : 'unlikely';
}

function add<Marks extends BasicMarks>(
  game: OpenGame<Marks>,
  field: LoggedField,
  line: number,
  marks = {} as Marks,
): void {
  const { entries, last } = game;
  const entry: Entry<Marks> = {
    ...marks,
    line,
    cells: decoder.decode(field.ranks),
    sum: field.sum,
    timeBefore: game.time,
  };
  const top = entries.at(-1);
  if (top?.cells === entry.cells) {
    if (marks.key !== undefined && marks.key !== top.key) game.idleKeyLine ??= line;
    entries[entries.length - 1] = { ...marks, ...top };
    return;
  }
  if (!last) {
    game.sizes = field.sizes;
    if (looksLikeStart(field, Infinity)) game.startTiles = Math.max(2, tilesOn(field).length);
  } else if (!isOneShape(last, field)) {
    const cause = `this field has ${field.ranks.length} cells, and those of its game ${last.ranks.length}`;
    game.fault ??= new InputError(
      last.ranks.length === field.ranks.length ? 'this field has another size' : cause,
      line,
    );
  }
  const undone = top && entry.sum < top.sum ? entries.findLastIndex(({ cells }) => cells === entry.cells) : -1;
  if (undone >= 0) {
    entries.length = undone + 1;
    game.undos++;
  } else if (last && top && top.sum === entries.at(-2)?.sum && onlyAdds(last.ranks, field.ranks)) {
    // The log shows a move twice: after its slide, and with its new tiles.
    entries[entries.length - 1] = { ...entry, ...top, cells: entry.cells, sum: entry.sum };
    game.last = field;
    return;
  } else entries.push(entry);
  [game.last, game.time] = [field, marks.time];
}

export function ranksIn({ cells }: { cells: string }): Uint8Array {
  const ranks = new Uint8Array(cells.length);
  for (let cell = 0; cell < ranks.length; cell++) ranks[cell] = cells.charCodeAt(cell);
  return ranks;
}

/** Whether a field holds only a few of the two smallest tiles. */
export function looksLikeStart(field: Pick<LoggedField, 'ranks'>, mostTiles: number): boolean {
  return field.ranks.every((rank) => rank <= 2 || rank === WALL_RANK) && tilesOn(field).length <= mostTiles;
}

const tilesOn = ({ ranks }: Pick<LoggedField, 'ranks'>): Uint8Array =>
  ranks.filter((rank) => rank !== EMPTY && rank !== WALL_RANK);
const isOneShape = (one: LoggedField, other: LoggedField): boolean =>
  one.sizes.some(({ rows, columns }) => other.sizes.some((size) => size.rows === rows && size.columns === columns));
