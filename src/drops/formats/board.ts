// A lone board with the settings above it: docs/solver.md describes its forms.

import { blaming, checkOptions, checkWhole, InputError } from '../../core/input-error.js';
import { boardText } from '../../core/text/board/lines.js';
import { readBoard } from '../../core/text/board/read-board.js';
import type { Token } from '../../core/text/board/tokens.js';
import type { Input } from '../../core/text/chunks.js';
import { parseWhole } from '../../core/text/numerals.js';
import type { ReadOptions, Title } from '../../core/text/records.js';
import { quoted } from '../../core/wording.js';
import { checkState, MAX_SIDE } from '../game.js';
import type { State } from '../rules.js';
import { checkSetting, SETTING_NAMES, type Settings, withDefaults } from '../settings.js';

export interface BoardOptions extends ReadOptions, Settings {}

const SETTING = /(rules|burst(?: size)?|tank)[\s:=,;"'：，]*([^\s,;"'，]*)[\s,;"'，]*/giy;

/** Reads a board and the settings above it. Those in `options` override the board's own. */
export function parseBoard(input: Input, given?: BoardOptions): State {
  const options = checkOptions(given);
  const own: Settings = {};
  const note = (name: keyof Settings, value: unknown, line: number): void => {
    const checked = blaming(line, () => checkSetting(name, value));
    if (own[name] !== undefined && own[name] !== checked)
      throw new InputError(`the setting "${name}" is given twice, as ${own[name]} and as ${checked}`, line);
    Object.assign(own, { [name]: checked });
  };
  const cells = readBoard(boardText(input), {
    unspaced: true,
    square: true,
    onTitle: options.onTitle,
    onNumberAbove: (value, line) => note('tank', value, line),
    onFields(fields, line) {
      for (const name of SETTING_NAMES) if (name in fields) note(name, fields[name], line);
    },
    onHeading(heading) {
      const settings = settingsIn(heading);
      for (const [name, value] of settings) note(name, value, heading.line);
      return settings.length > 0;
    },
  });
  blaming(cells[0][0].line, () => checkWhole(cells.length, 'the field size', 1, MAX_SIDE));
  const settings = withDefaults(Object.fromEntries(SETTING_NAMES.map((name) => [name, options[name] ?? own[name]])));
  return { board: cells.map((row) => row.map((cell) => sizeIn(cell, settings.burst))), ...settings };
}

/** Writes a board as rows of digits under its settings, which `parseBoard` reads back. */
export function makeBoard(state: State): string {
  checkState(state);
  const { board, rules, burst, tank } = state;
  return `# rules ${rules}, burst ${burst}, tank ${tank}\n${board.map((row) => `${row.join('')}\n`).join('')}`;
}

/** The settings on a line that holds nothing else. None if it is a title or a mere comment. */
function settingsIn({ text, line }: Title): [keyof Settings, unknown][] {
  const isComment = text.startsWith('#');
  const [words] = text.replace(/^#+\s*/, '').split('#');
  const matches = [...words.matchAll(SETTING)];
  const settings = matches.map(([, word, value]): [keyof Settings, unknown] => {
    const name = word.toLowerCase().split(' ')[0] as keyof Settings;
    return [name, Number.isNaN(parseWhole(value)) ? value.toLowerCase() : parseWhole(value)];
  });
  // "Tank battle" is a title, but "tank 3x" or "tank 1,000" is a setting gone wrong.
  const isMeant = matches.some(([, , value]) => /^(?:[-+]?\d|judge$|arcade$)/i.test(value));
  if (!isMeant) return [];
  const rest = words.slice(matches.reduce((length, [match]) => length + match.length, 0));
  if (/^(?:drops?\s*)?$/i.test(rest) && !/\b[1-9]\d{0,2}\.000\b/.test(words)) return settings;
  if (isComment && matches.length === 1 && /^\p{L}/u.test(rest)) return [];
  throw new InputError(`settings are written like "rules judge, burst 5, tank 1000", not ${quoted(text)}`, line);
}

function sizeIn({ value, text, line }: Token, burst: number): number {
  if (value >= 0 && value < burst) return value;
  const found = Number.isSafeInteger(value) ? value : quoted(text);
  throw new InputError(`a cell must hold 0 to ${burst - 1}, below the burst size ${burst}, not ${found}`, line);
}
