// PLAYER.json: docs/players.md describes it.
import { InputError } from '../../../core/input-error.js';
import { textOf } from '../../../core/text/encoding.js';
import { quoted } from '../../../core/wording.js';
import { FEATURES, MAX_SKILL, MAX_WEIGHT, type Model, styleOf } from './style.js';

interface PlayerFile extends Model {
  classicScore: number;
  movesPerMinute: number | null;
  finishedGames: number | null;
  /** False if the playtests could not tell the skill. The file then says so. */
  skillKnown: boolean;
}

const FORMAT = 1;

export function makePlayerFile(player: PlayerFile): string {
  const { style, skill, classicScore, movesPerMinute, finishedGames, skillKnown } = player;
  const doubt = skillKnown ? {} : { skillKnown };
  return `${JSON.stringify({ format: FORMAT, classicScore, movesPerMinute, finishedGames, ...doubt, skill, style }, null, 2)}\n`;
}

export function parsePlayerFile(input: string | Uint8Array): PlayerFile {
  if (typeof input !== 'string' && !(input instanceof Uint8Array))
    throw new InputError('a player is read from the text of its file, or from the bytes in a Uint8Array');
  const file = parseObject(typeof input === 'string' ? input : textOf(input));
  const { format, style, skill, classicScore, movesPerMinute = null, finishedGames = null, skillKnown } = file;
  if (Number.isInteger(format) && (format as number) > FORMAT)
    throw new InputError(
      `this file has format ${format}, but this tilelab reads players up to format ${FORMAT}; update tilelab`,
    );
  if (!isObject(style)) throw new InputError('this is not a player from `tilelab 2048 fit`: it has no "style"');
  if (format !== FORMAT) throw damaged(`"format" must be ${FORMAT}`, format);
  const extra = Object.keys(style).find((name) => !FEATURES.some((feature) => feature === name));
  if (extra !== undefined) throw new InputError(`this player is damaged: ${quoted(extra)} is no feature of a move`);
  return {
    style: styleOf(FEATURES.map((feature) => checkNumber(style[feature], feature, -MAX_WEIGHT, MAX_WEIGHT))),
    skill: checkNumber(skill, 'skill', 0, MAX_SKILL),
    classicScore: checkNumber(classicScore, 'classicScore', 1, 1e7),
    movesPerMinute: movesPerMinute === null ? null : checkPace(movesPerMinute),
    finishedGames: finishedGames === null ? null : checkNumber(finishedGames, 'finishedGames', 0, 1e9),
    skillKnown: skillKnown !== false,
  };
}

function parseObject(text: string): Record<string, unknown> {
  if (text.trim() === '') throw new InputError('this player file is empty');
  const json = text.replace(/^\ufeff/, '');
  try {
    const parsed: unknown = JSON.parse(json);
    return isObject(parsed) ? parsed : {};
  } catch (error) {
    const [, position] = /at position (\d+)/.exec((error as Error).message) ?? [];
    const line = position === undefined ? undefined : json.slice(0, Number(position)).split(/\r\n?|\n/).length;
    throw new InputError('this player is damaged: it is cut short, or is not valid JSON', line);
  }
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function checkNumber(value: unknown, name: string, min: number, max: number): number {
  if (typeof value === 'number' && value >= min && value <= max) return value;
  throw damaged(`"${name}" must be a number from ${min} to ${max}`, value);
}

function checkPace(value: unknown): number {
  if (typeof value === 'number' && value > 0 && Number.isFinite(value)) return value;
  throw damaged('"movesPerMinute" must be a number above 0, or null', value);
}

function damaged(rule: string, found: unknown): InputError {
  const shown =
    typeof found === 'string' ? quoted(found) : typeof found === 'object' && found ? 'a list or an object' : found;
  return new InputError(`this player is damaged: ${rule}, ${found === undefined ? 'but is missing' : `not ${shown}`}`);
}
