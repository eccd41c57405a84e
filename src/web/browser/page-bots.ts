import { isProgramName } from '../../2048/bots/program.js';
import { botMeantBy, botUsages, isBuiltIn, needsLoading, parseBotName } from '../../2048/bots/table.js';
import { quoted } from '../../core/wording.js';
import { InputError } from '../../entries/2048.js';

/** The page plays only the built-in bots, whereas the library's errors also advise files and programs. */
export function checkPageBot(name: string): string {
  if (isBuiltIn(name)) return name;
  const choices = `the page's bots are ${botUsages()}`;
  if (needsLoading(name)) {
    const kind = isProgramName(name) ? 'program' : 'file';
    throw new InputError(`${quoted(name)} is a ${kind}, which only the command line can use; ${choices}`);
  }
  const meant = botMeantBy(parseBotName(name).base);
  throw new InputError(`unknown bot ${quoted(name)}; ${meant ? `did you mean ${meant}?` : choices}`);
}
