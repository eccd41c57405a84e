import { InputError } from '../../input-error.js';
import { quoted } from '../../wording.js';

const ENGLISH =
  /^#(?:(?:REF|VALUE|NUM|NULL|SPILL|CALC|ERROR|FIELD|BLOCKED|BUSY|DIV\/0)!|NAME\?|N\/A|GETTING_DATA)(?! +\p{L}{2})/iu;
/** Such as `#BEZUG!`, `#¡VALOR!`, `#Н/Д`, or the `####` of a narrow column. */
const LOOKALIKE = /^(?:#[¡¿]?\p{Lu}[\p{Lu}/0_]*[!?]|#\p{Lu}[/.]\p{Lu}|#NV|#{3,})(?=[\s,;"|\]]|$)/u;
const CELLS_BEFORE = /\d[\t,;|"]*[\t,;|]"?$/;
const CELLS_AFTER = /^(?:"?[\t,;]| +[\d#]\S* +[\d#])\P{L}*$/u;

/** A spreadsheet's error begins with `#`, so it would hide the rest of its row as a comment. */
export function checkNoErrorCell(text: string, line: number): void {
  const error = /\bErr:\d{3}\b/.exec(text.split('#', 1)[0])?.[0] ?? errorAtHash(text);
  if (!error) return;
  const cause = `the cell ${quoted(error)} is a spreadsheet's error; put its value there, or 0 if it is empty`;
  throw new InputError(cause, line);
}

function errorAtHash(text: string): string | undefined {
  const hash = text.indexOf('#');
  if (hash < 0) return undefined;
  const rest = text.slice(hash);
  const english = ENGLISH.exec(rest)?.[0];
  const lookalike = LOOKALIKE.exec(rest)?.[0];
  if (english || !lookalike) return english;
  const after = rest.slice(lookalike.length).replaceAll(lookalike, '0');
  const isInRow = CELLS_BEFORE.test(text.slice(0, hash).slice(-100)) || (/\d/.test(after) && CELLS_AFTER.test(after));
  return isInRow ? lookalike : undefined;
}
