// A single board with the settings around it: docs/formats.md describes its forms.

import { blaming, checkOptions, checkWhole, InputError } from '../../core/input-error.js';
import { boardText } from '../../core/text/board/lines.js';
import { readBoard } from '../../core/text/board/read-board.js';
import type { Token } from '../../core/text/board/tokens.js';
import type { Input } from '../../core/text/chunks.js';
import type { ReadOptions, Title } from '../../core/text/records.js';
import { quoted } from '../../core/wording.js';
import { checkState, MAX_SIDE } from '../game.js';
import type { State } from '../rules.js';
import {
  bonusText,
  checkSetting,
  chooseBonus,
  type FullSettings,
  SETTING_NAMES,
  type Settings,
  withDefaults,
} from '../settings.js';
import { parseCases, whyNotASize } from './cases.js';
import { statementIn } from './stated-settings.js';

export interface BoardOptions extends ReadOptions, Settings {
  /** Used for settings that neither the board nor the other options state. */
  defaults?: Settings;
}

/** Reads a board and the settings around it. Those in `options` override the board's own. */
export function parseBoard(input: Input, given?: BoardOptions): State {
  const options = checkOptions(given);
  const text = boardText(input);
  try {
    return stateIn(text, options);
  } catch (error) {
    if (!(error instanceof InputError) || !holdsCases(text)) throw error;
    const mend = 'keep only its rows, or pipe the first line of "tilelab drops replay --trace --json" here';
    throw new InputError(`this is a case for "tilelab drops replay", not a lone board; ${mend}`, 1);
  }
}

function holdsCases(text: string): boolean {
  try {
    return parseCases(text).length > 0;
  } catch {
    return false;
  }
}

function stateIn(text: string, options: BoardOptions): State {
  const doubts = new Map<keyof Settings, Title>();
  const own: Settings = {};
  let rulesLine = 1;
  const note = (name: keyof Settings, value: unknown, line: number): void => {
    const checked = blaming(line, () => checkSetting(name, value));
    if (own[name] !== undefined && own[name] !== checked)
      throw new InputError(`the setting "${name}" is given twice, as ${own[name]} and as ${checked}`, line);
    Object.assign(own, { [name]: checked });
    if (name === 'rules') rulesLine = line;
  };
  const onWords = (words: Title): boolean => {
    const { settings, unclear, hasOtherDigits } = statementIn(words.text);
    for (const [name, value] of settings) note(name, value, words.line);
    for (const name of unclear) doubts.set(name, words);
    return (settings.length > 0 || (unclear.length > 0 && /\d/.test(words.text))) && !hasOtherDigits;
  };
  const cells = readBoard(text, {
    unspaced: true,
    square: true,
    onTitle: options.onTitle,
    onNumberAbove: (value, line) => note('tank', value, line),
    onFields({ board, ...fields }, line) {
      // A solution's `tank` is what its clicks leave.
      if ('startTank' in fields) fields.tank = fields.startTank;
      for (const name of SETTING_NAMES) if (name in fields) note(name, fields[name], line);
      if (!('tank' in fields)) for (const text of fieldsInWords(fields)) onWords({ text, line });
    },
    onWords,
  });
  for (const [name, words] of doubts) {
    if ((options[name] ?? own[name]) !== undefined) continue;
    const example = /bonus/i.test(name) ? 'bonus 4,8,..., clear bonus 2' : 'rules judge, burst 5, tank 1000';
    const cause = `settings are written like "${example}", not ${quoted(words.text)}`;
    throw new InputError(`${cause}; reword it, or give --${name.replace('Bonus', '-bonus')}`, words.line);
  }
  blaming(cells[0][0].line, () => checkWhole(cells.length, 'the field size', 1, MAX_SIDE));
  if (!options.rules) blaming(rulesLine, () => chooseBonus(own.rules ?? 'arcade', own));
  const settings = chooseSettings(options, own);
  return { board: cells.map((row) => row.map((cell) => sizeIn(cell, settings.burst))), ...settings };
}

function chooseSettings({ defaults, ...given }: BoardOptions, own: Settings): FullSettings {
  const names = ['rules', 'burst', 'tank'] as const;
  const settings = withDefaults(
    Object.fromEntries(names.map((name) => [name, given[name] ?? own[name] ?? defaults?.[name]])),
  );
  // A saved board leaves out the usual bonus, so a board that names its rules takes no bonus from the defaults.
  return { ...settings, ...chooseBonus(settings.rules, given, own.rules ? own : { ...defaults, ...own }) };
}

/** Writes a board as rows of digits under its settings, which `parseBoard` reads back. */
export function makeBoard(state: State): string {
  checkState(state);
  const { board, rules, burst, tank } = state;
  const settings = `rules ${rules}, burst ${burst}, tank ${tank}${bonusText(state)}`;
  return `# ${settings}\n${board.map((row) => `${row.join('')}\n`).join('')}`;
}

/** Writes JSON fields, to a depth of two, as `dropsLeft: 3,`. Without the comma an unknown key would be questioned. */
function fieldsInWords(fields: object): string[] {
  return Object.entries(fields)
    .flatMap(([key, value]) => (value?.constructor === Object ? Object.entries(value) : [[key, value]]))
    .filter(([, value]) => typeof value !== 'object')
    .map(([key, value]) => `${key}: ${value},`);
}

function sizeIn({ value, text, line }: Token, burst: number): number {
  if (value >= 0 && value < burst) return value;
  throw new InputError(whyNotASize(Number.isSafeInteger(value) ? value : quoted(text), burst), line);
}
