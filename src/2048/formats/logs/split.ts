// Sorts the records of a log into games.

import { InputError } from '../../../core/input-error.js';
import { grouped } from '../../../core/wording.js';
import { fieldAt, fieldsAmong, isSameField, type LoggedField, movesAmong } from './fields.js';
import { idReader } from './ids.js';
import { ITEM_NAME, LIST_NAME } from './json.js';
import type { Layout } from './layout.js';
import { addField, type BasicMarks, isOneShape, type LoggedGame, looksLikeStart } from './logged-game.js';
import { beginsNewGame } from './new-game.js';
import { cellsIn, type LogRecord, recordOf, textIn } from './record.js';

/** What a record says of its first field, or if `isLate` of the next one, since many log a move beside its start. */
export type MarksOf<Marks> = (record: LogRecord, isLate: boolean) => Marks;

interface OpenGame<Marks> extends LoggedGame<Marks> {
  /** The number of the latest record that belonged to it. */
  seenAt: number;
}

/** Games may be interleaved, so one is over only when so many records have come without it. This bounds the memory. */
const LONGEST_PAUSE = 100_000;
const UNREAD = 'this seems to hold a field, but not as the rest of the log does';

/** Yields the games in the order of their first lines. `onSkipped` gets each record that holds no field. */
export function* splitGames<Marks extends BasicMarks>(
  records: Iterable<LogRecord>,
  layout: Layout,
  marksOf: MarksOf<Marks>,
  onSkipped?: (record: LogRecord) => void,
): Generator<LoggedGame<Marks>, void> {
  const sorter = new Sorter(layout, marksOf);
  const { queue } = sorter;
  for (const record of records) {
    if (record.edge) sorter.passEdge(record);
    else if (!sorter.take(record)) onSkipped?.(record);
    while (queue.length > 0 && sorter.count - queue[0].seenAt > LONGEST_PAUSE) {
      const over = queue.shift() as OpenGame<Marks>;
      yield over;
      // Its id stays known, in case it comes back.
      [over.entries, over.last, over.first] = [[], undefined, recordOf(over.line, '')];
    }
  }
  yield* queue;
}

class Sorter<Marks extends BasicMarks> {
  readonly queue: OpenGame<Marks>[] = [];
  count = 0;
  private readonly byIds = new Map<string, OpenGame<Marks>>();
  private readonly byGameId = new Map<string, OpenGame<Marks>>();
  private readonly readIds: ReturnType<typeof idReader>;
  private latest?: OpenGame<Marks>;
  /** Set from the start of a JSON list until its first field. It holds the fields beside the list. */
  private beside?: LoggedField[];

  constructor(
    private readonly layout: Layout,
    private readonly marksOf: MarksOf<Marks>,
  ) {
    this.readIds = idReader(layout.ids);
  }

  /** A field beside a list may be its game's first or last. The sum of its tiles shows which. */
  passEdge({ line, edge, values }: LogRecord): void {
    const { latest, layout } = this;
    if (layout.ids.names.includes(ITEM_NAME)) return; // each list holds one field of every game
    const fields = fieldsAmong(values, layout.notation).sort((one, other) => one.sum - other.sum);
    this.beside = edge === 'start' ? fields : undefined;
    if (edge === 'start') return;
    for (const field of fields)
      if (latest?.last && isOneShape(field, latest.last) && field.sum > latest.last.sum)
        addField(latest, field, line, {} as Marks);
    this.latest = undefined;
  }

  /** Returns false if the record holds no field. */
  take(record: LogRecord): boolean {
    const { layout, beside, marksOf } = this;
    const found = fieldsOf(record, layout, this.latest?.last);
    const ids = this.readIds(record, found.length > 0);
    if (found.length === 0) return false;
    const first = typeof found[0] === 'object' ? found[0] : undefined;
    const earlier = beside?.filter((one) => first && isOneShape(one, first) && one.sum < first.sum) ?? [];
    let game = this.gameOf(ids, record, first);
    for (const [at, field] of [...earlier, ...found].entries()) {
      if (typeof field === 'string') {
        game.fault ??= new InputError(field, record.line);
        continue;
      }
      const { isNew, isDoubtful } = beginsNewGame(game, field, layout, beside !== undefined && at === 0);
      if (isNew) {
        game.seenAt = -Infinity;
        game = this.begin(ids, record);
      }
      if (isDoubtful) game.doubtLine ??= record.line;
      const isFirst = at === earlier.length;
      addField(
        game,
        field,
        record.line,
        Object.assign(game.leftOver ?? ({} as Marks), isFirst && marksOf(record, false)),
      );
      game.leftOver = isFirst ? marksOf(record, true) : undefined;
    }
    [this.beside, this.latest, game.seenAt] = [undefined, game, ++this.count];
    return true;
  }

  private gameOf(ids: string[], record: LogRecord, field?: LoggedField): OpenGame<Marks> {
    const known = this.byIds.get(ids.join('\0'));
    if (known && this.count - known.seenAt <= LONGEST_PAUSE) return known;
    const isStart = !!field && looksLikeStart(field.ranks);
    // An id such as a session's may change in the middle of a game, or be missing at its start.
    const continued = [this.byGameId.get(ids[0]), this.latest].find((game) => {
      if (!field || !game?.last || (isStart && (game.game || !this.layout.ids.game))) return false;
      return isSameField(game.last, field) || movesAmong([[game.last, field]], this.layout.notation).moves > 0;
    });
    if (continued) return this.register(ids, continued);
    const game = this.begin(ids, record);
    if (known && known.seenAt > 0 && !isStart) {
      const cause = `this game goes on after more than ${grouped(LONGEST_PAUSE)} records of others; sort the log by game`;
      game.fault = new InputError(cause, record.line);
    }
    return game;
  }

  private begin(ids: string[], record: LogRecord): OpenGame<Marks> {
    const game = {
      line: record.line,
      first: record,
      game: '',
      tester: '',
      sizes: [],
      entries: [],
      undos: 0,
      seenAt: this.count,
    };
    this.queue.push(this.register(ids, game));
    game.game ||= textIn(record, LIST_NAME);
    return game;
  }

  private register(ids: string[], game: OpenGame<Marks>): OpenGame<Marks> {
    const { names, ...roles } = this.layout.ids;
    for (const role of ['game', 'tester'] as const) game[role] ||= ids[names.indexOf(roles[role] as string)] ?? '';
    this.byIds.set(ids.join('\0'), game);
    this.byGameId.set(ids[0], game);
    return game;
  }
}

/** The record's fields in the order of play, or what is wrong with them. */
function fieldsOf(record: LogRecord, layout: Layout, last?: LoggedField): (LoggedField | string)[] {
  const { places, notation, ignored, size } = layout;
  if (record.fault) return [record.fault];
  const found = places.map((place) => fieldAt(record, place, notation)).filter((field) => field !== undefined);
  if ((found.length > 0 && places[0].count > 1) || found.some((field) => typeof field === 'string')) return found;
  // A field may stand under a name of its own, as the first or the last often does.
  const isRead = (name: string) => places.some((place) => place.name === name) || (found[0] && ignored.includes(name));
  const unread = record.values.filter((_, at) => !isRead(record.names[at]));
  const cells = (found[0] as LoggedField | undefined)?.ranks.length ?? (size && size.rows * size.columns);
  const others = fieldsAmong(unread, notation).filter(({ ranks }) => ranks.length === (cells ?? ranks.length));
  const isEmpty = record.names.includes(places[0].name);
  if (others.length === 0) return found.length === 0 && !isEmpty && mayHoldField(unread, cells) ? [UNREAD] : found;
  const isBehind = ({ sum }: LoggedField): number => Number(sum < (last?.sum ?? 0));
  return [...(found as LoggedField[]), ...others].sort((a, b) => isBehind(a) - isBehind(b) || a.sum - b.sum);
}

function mayHoldField(values: unknown[], cells = Infinity): boolean {
  const numbers = cellsIn(values).filter(Number.isInteger);
  return numbers.length >= cells && numbers.includes(0) && numbers.filter((number) => number > 0).length > cells / 8;
}
