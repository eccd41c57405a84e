import { quoted } from '../wording.js';
import { beginsWithLetter } from './characters.js';
import { type Line, MAX_TEXT_LENGTH, tooLong } from './text-lines.js';

/** A title has neither a value nor a fault. */
export interface JsonValue extends Line {
  value?: unknown;
  fault?: string;
}

export const CUT_OFF = 'the JSON that begins here is cut off; remove it to read the game up to there';

/**
 * The objects and lists of a text that holds one after another, on a line each or laid out in any other way.
 * With `inList`, they stand in one outer list, which is never held whole unless it is one line.
 */
export function* jsonValues(lines: Iterable<Line>, inList: boolean): Generator<JsonValue, void> {
  const outerDepth = Number(inList);
  let depth = 0;
  /** The value being read, as far as the end of the last line. */
  let open = { line: 1, text: '' };
  let isOnePerLine = false;
  for (const { line, text } of lines) {
    const whole = (depth === 0 || isOnePerLine) && /^[[{]/.test(text) ? parsed({ line, text }) : undefined;
    if (whole?.value) {
      // A program that crashed in the middle of a line may have gone on below it.
      if (depth > 0) yield { ...open, fault: CUT_OFF };
      [depth, open, isOnePerLine] = [0, { line, text: '' }, true];
      yield whole;
      continue;
    }
    let start = 0;
    open.line = depth > outerDepth ? open.line : line;
    for (let at = 0; at < text.length; at++) {
      const character = text[at];
      if (character === '{' || character === '[') {
        if (depth++ === outerDepth) start = at;
      } else if ((character === '}' || character === ']') && depth > 0) {
        if (--depth !== outerDepth) continue;
        open.text += text.slice(start, at + 1);
        yield parsed(open);
        open = { line, text: '' };
      } else if (depth > outerDepth) {
        if (character === '"') at = closingQuote(text, at);
      } else if (!/[\s,;]/.test(character)) {
        const rest = text.slice(at);
        if (beginsWithLetter(rest) && !/[\]}]/.test(rest)) yield { line, text: rest };
        else if (!/^(?:#|\/\/)/.test(rest)) yield { line, text, fault: `found ${quoted(rest)} where a { should stand` };
        break;
      }
    }
    if (depth > outerDepth) open.text += `${text.slice(start)}\n`;
    if (open.text.length > MAX_TEXT_LENGTH) throw tooLong(open.line);
  }
  if (depth > outerDepth) yield { ...open, fault: CUT_OFF };
  else if (depth > 0) yield { ...open, fault: 'the file is cut off here, before the ] that ends its list' };
}

export function* withoutTitles(all: Iterable<JsonValue>, onTitle?: (title: Line) => void): Generator<JsonValue, void> {
  for (const one of all) {
    if (one.value || one.fault) yield one;
    else onTitle?.(one);
  }
}

function closingQuote(text: string, opening: number): number {
  let at = opening + 1;
  while (at < text.length && text[at] !== '"') at += text[at] === '\\' ? 2 : 1;
  return at;
}

function parsed({ line, text }: Line): JsonValue {
  try {
    // A web page gives no-break spaces.
    return { line, text, value: JSON.parse(withNulls(text).replaceAll('\xa0', ' ')) };
  } catch {
    const cause = /^\{\s*[^\s"]/.test(text) ? ', whose names stand in straight double quotes' : '';
    return { line, text, fault: `what begins here is not valid JSON${cause}` };
  }
}

/** Python writes NaN and Infinity, which JSON lacks. Within a string they are words, such as a tester's name. */
function withNulls(text: string): string {
  if (!/NaN|Infinity/.test(text)) return text;
  return text.replace(/("[^"\\]*(?:\\.[^"\\]*)*")|-?\b(?:NaN|Infinity)\b/g, (_, string = 'null') => string);
}
