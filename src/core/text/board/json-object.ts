import { InputError } from '../../input-error.js';
import { withoutPadding } from '../characters.js';
import type { BoardFormat } from './format.js';
import { hasData, unindented } from './lines.js';
import { tokensOf } from './tokens.js';

/** Replaces an opening object by the list under its `board`. Undefined if there is no object. */
export function boardInObject(lines: string[], { onFields }: BoardFormat): string[] | undefined {
  const brace = lines.findIndex(hasData);
  const next = lines.findIndex((line, index) => index > brace && hasData(line));
  const [first, second] = /^\s*"[a-z]/i.test(lines[next]) ? tokensOf(lines.slice(0, next)).flat() : [];
  const isBraceAlone = first?.text === '{' && !second;
  let json = isBraceAlone ? `{${lines[next]}` : unindented(lines[brace] ?? '');
  if (!/^\{\s*"[a-z]/i.test(json)) return undefined; // only a key tells an object from a list in braces

  const start = isBraceAlone ? next : brace;
  let end = start + 1;
  for (let open = bracesOpened(json); open > 0 && end < lines.length; open += bracesOpened(lines[end++]))
    json += lines[end];
  let fields: Record<string, unknown>;
  try {
    fields = JSON.parse(withoutPadding(json));
  } catch {
    throw new InputError('the object that begins here is not valid JSON', brace + 1);
  }
  const another = lines.findIndex((line, index) => index >= end && unindented(line).startsWith('{'));
  if (another >= 0)
    throw new InputError(
      'a second object begins here, as in a whole trace; give only the line with your board',
      another + 1,
    );
  // A line of a trace keeps its board one level down.
  if (!('board' in fields)) fields = { ...fields, ...Object(fields.position ?? fields.state) };
  const board = fields.board ?? fields.grid;
  if (!Array.isArray(board))
    throw new InputError('a JSON object needs a list of rows under "board" or "grid"', brace + 1);
  onFields?.(fields, brace + 1);
  return lines.fill('', 0, end).with(start, JSON.stringify(board));
}

function bracesOpened(json: string): number {
  const outsideStrings = json.replace(/"(?:[^"\\]|\\.)*"/g, '');
  return outsideStrings.split('{').length - outsideStrings.split('}').length;
}
