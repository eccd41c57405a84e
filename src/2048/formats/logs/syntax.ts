// Tries each way to cut a text into records, and takes the one whose fields are best linked by moves.

import { InputError } from '../../../core/input-error.js';
import { jsonValues } from '../../../core/text/json-values.js';
import { SEPARATORS } from '../../../core/text/table-rows.js';
import type { Line, Rereadable } from '../../../core/text/text-lines.js';
import type { Columns } from '../form.js';
import type { Notation, Place } from './fields.js';
import { isGrid, JSON_READINGS, jsonRecords } from './json.js';
import { isConvincing, type Trial, tryPlaces } from './layout.js';
import { boardRecords, lineRecords } from './printed.js';
import { cellsIn, type LogRecord, valueIn } from './record.js';
import { FEWEST_CELLS } from './steps.js';
import { tableRecords } from './table.js';

/** One way to cut a text into records. */
interface Syntax {
  cut(lines: Iterable<Line>): Generator<LogRecord, void>;
  kind: 'json' | 'table' | 'printed';
  /** False where any few numbers have the shape of a field. */
  trustsShapes: boolean;
}

interface Choice {
  syntax: Syntax;
  sample: LogRecord[];
  trials: Trial[];
}

/** No other syntax is tried after one whose moves weigh this much, as five do on a 4x4 field. */
const CLEAR_WEIGHT = 60;
/** The layout is found from the first records. If they hold no two of one game, more are taken. */
const SAMPLE_RECORDS = [1000, 50_000];
const KEYS_IN_TEXT = /^(?:(?:left|right|up|down)[, ]*)+$|^[lrudwas, ]{3,}$/i;
const NO_GAME =
  'no game found: a session begins with its field size alone on a line, and a log holds the field after every move, ' +
  'the oldest first';

export function bestSyntax(lines: Rereadable, head: string, notations: Notation[], columns?: Columns): Choice {
  const syntaxes = syntaxesFor(head, notations[0].size?.rows);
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
      const trials = tryPlaces(sample, notations, syntax.trustsShapes, given).filter(({ weight }) => weight > 0);
      isJson ||= syntax.kind === 'json' && isSurelyJson(sample, trials[0]);
      if (trials[0] && (!best || trials[0].weight > best.trials[0].weight)) best = { syntax, sample, trials };
      if (best && best.trials[0].weight > CLEAR_WEIGHT) break;
    }
    if (!hasMore || (best && best.trials[0].moves > 0)) break;
  }
  if (columns && (!best || (best.syntax.kind === 'table' && best.trials[0].misses > 2 + best.trials[0].moves))) {
    const cause = `no game is in columns ${columns.first} to ${columns.last}, counted from 1`;
    throw new InputError(`${cause}; leave out --board-columns to have them found`, 1);
  }
  if (!best) throw new InputError(fault?.fault ?? NO_GAME, fault?.line ?? 1);
  const [{ moves, place }] = best.trials;
  const unread = moves === 0 && place.count === 1 && best.sample.find((record) => holdsKeys(record, place));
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

function syntaxesFor(head: string, rows?: number): Syntax[] {
  const [json = ''] = /^\s*[[{][\s\S]*/m.exec(head) ?? [];
  const inList = /^\s*\[\s*(?:\{|\[\s*\[)/.test(json);
  const readings = JSON_READINGS.map(
    (reading): Syntax => ({
      kind: 'json',
      trustsShapes: reading.flatCells > FEWEST_CELLS,
      cut: (lines) => jsonRecords(jsonValues(lines, inList), reading),
    }),
  );
  const tables = SEPARATORS.filter((separator) => separator === ' ' || head.includes(separator)).map(
    (separator): Syntax => ({
      kind: 'table',
      trustsShapes: separator !== ' ',
      cut: (lines) => tableRecords(lines, separator),
    }),
  );
  const printed = [undefined, (width: number) => rows ?? width].map(
    (heightOf): Syntax => ({ kind: 'printed', trustsShapes: false, cut: (lines) => boardRecords(lines, heightOf) }),
  );
  const named: Syntax = { kind: 'printed', trustsShapes: false, cut: lineRecords };
  const texts = /[=:]\s*[\w(]*\[/.test(head) ? [named, ...tables, ...printed] : [...tables, ...printed, named];
  return json ? [...readings, ...texts] : texts;
}

function placeOf({ first, last }: Columns, sample: LogRecord[]): Place | undefined {
  const name = sample.find(({ values }) => values.length >= last)?.names[first - 1];
  return name === undefined ? undefined : { name, count: last - first + 1 };
}

/** Whether a record has something beside its field that may be its moves. One with a second field shows its move. */
function holdsKeys(record: LogRecord, { name }: Place): boolean {
  const cells = cellsIn([valueIn(record, name)]).length;
  const others = record.values.filter((_, at) => record.names[at] !== name);
  if (cells >= FEWEST_CELLS && others.some((value) => isGrid(value) && cellsIn([value]).length === cells)) return false;
  const isKeys = (value: unknown): boolean =>
    Array.isArray(value) ? value.length > 0 : KEYS_IN_TEXT.test(String(value));
  return others.some(isKeys) || (record.names.includes('moves') && !/^0?$/.test(String(valueIn(record, 'moves'))));
}
