import { InputError } from '../input-error.js';
import { quoted } from '../wording.js';
import { beginsWithLetter, withoutPadding } from './characters.js';
import type { Input } from './chunks.js';
import type { ReadOptions } from './records.js';
import { MAX_TEXT_LENGTH, textLines, tooLong } from './text-lines.js';

export interface JsonValue {
  /** Where it begins. */
  line: number;
  text: string;
  value: unknown;
}

/**
 * The objects and lists of a text that holds one after another, on a line each or laid out in any other way.
 * With `inList`, they stand in one outer list, which is never held whole.
 */
export function* jsonValues(input: Input, inList: boolean, { onTitle }: ReadOptions): Generator<JsonValue, void> {
  const outerDepth = Number(inList);
  let depth = 0;
  /** The value being read, as far as the end of the last line. */
  let open = { line: 1, text: '' };
  for (const { line, text } of textLines(input)) {
    let start = 0;
    open.line = depth > outerDepth ? open.line : line;
    for (let at = 0; at < text.length; at++) {
      const character = text[at];
      if (character === '{' || character === '[') {
        if (depth++ === outerDepth) start = at;
      } else if ((character === '}' || character === ']') && depth > 0) {
        if (--depth !== outerDepth) continue;
        open.text += text.slice(start, at + 1);
        yield { ...open, value: parsed(open.text, open.line) };
        open = { line, text: '' };
      } else if (depth > outerDepth) {
        if (character === '"') at = closingQuote(text, at);
      } else if (!/[\s,;]/.test(character)) {
        const rest = text.slice(at);
        if (beginsWithLetter(rest)) onTitle?.({ line, text: withoutPadding(rest) });
        else if (!/^(?:#|\/\/)/.test(rest)) throw new InputError(`found ${quoted(rest)} where a { should stand`, line);
        break;
      }
    }
    if (depth > outerDepth) open.text += `${text.slice(start)}\n`;
    if (open.text.length > MAX_TEXT_LENGTH) throw tooLong(open.line);
  }
  if (depth > outerDepth)
    throw new InputError('the JSON that begins here is cut off; remove it to read the game up to there', open.line);
  if (depth > 0) throw new InputError('the file is cut off here, before the ] that ends its list', open.line);
}

function closingQuote(text: string, opening: number): number {
  let at = opening + 1;
  while (at < text.length && text[at] !== '"') at += text[at] === '\\' ? 2 : 1;
  return at;
}

function parsed(json: string, line: number): unknown {
  try {
    // Python writes NaN and Infinity, and a web page gives no-break spaces.
    return JSON.parse(json.replace(/-?\b(?:NaN|Infinity)\b/g, 'null').replaceAll('\xa0', ' '));
  } catch {
    const cause = /^\{\s*[^\s"]/.test(json) ? ', whose names stand in straight double quotes' : '';
    throw new InputError(`what begins here is not valid JSON${cause}`, line);
  }
}
