// PLAYER.json: docs/players.md describes it. Format 1 holds one player, and format 2 an audience.
import { blaming, InputError } from '../../../core/input-error.js';
import { textOf } from '../../../core/text/encoding.js';
import { quoted } from '../../../core/wording.js';
import type { Audience, FittedPerson, PlaytestedRules } from './audience.js';
import { checkPlaytestSettings, playtestSettingsOf } from './likeness.js';
import { FEATURES, MAX_SKILL, MAX_WEIGHT, type Model, styleOf } from './style.js';

interface Heading {
  classicScore: number;
  movesPerMinute: number | null;
  finishedGames: number | null;
  /** False if the playtests could not tell the skill. The file then says so. */
  skillKnown: boolean;
}

export type PlayerFile = Heading & (Model | Audience);
type Json = Record<string, unknown>;

const FORMAT = 2;

export function makePlayerFile(player: PlayerFile): string {
  const { classicScore, movesPerMinute, finishedGames, skillKnown } = player;
  const heading = { classicScore, movesPerMinute, finishedGames, ...(!skillKnown && { skillKnown }) };
  const file =
    'people' in player
      ? { format: FORMAT, ...heading, ...audienceJson(player) }
      : { format: 1, ...heading, skill: player.skill, style: player.style };
  return `${JSON.stringify(file, null, 2)}\n`;
}

export function parsePlayerFile(input: string | Uint8Array): PlayerFile {
  if (typeof input !== 'string' && !(input instanceof Uint8Array))
    throw new InputError('a player is read from the text of its file, or from the bytes in a Uint8Array');
  const file = parseObject(typeof input === 'string' ? input : textOf(input));
  const { format, classicScore, movesPerMinute, finishedGames = null, skillKnown } = file;
  if (Number.isInteger(format) && (format as number) > FORMAT)
    throw new InputError(
      `this file has format ${format}, but this tilelab reads players up to format ${FORMAT}; update tilelab`,
    );
  if (!isObject(file.style) && file.people === undefined)
    throw new InputError('this is not a player from `tilelab 2048 fit`: it has no "people" and no "style"');
  return blaming('this player is damaged: ', () => {
    const wanted = file.people === undefined ? 1 : FORMAT;
    if (format !== wanted) throw damaged(`"format" must be ${wanted}`, format);
    return {
      ...(format === 1 ? modelIn(file) : audienceIn(file)),
      classicScore: checkScore(classicScore),
      movesPerMinute: checkPace(movesPerMinute),
      finishedGames: finishedGames === null ? null : checkCount(finishedGames, 'finishedGames'),
      skillKnown: skillKnown !== false,
    };
  });
}

/** A person's first habits stand beside the name, and those under further rules in `otherRules`. */
function audienceJson({ people, ruleSets }: Audience): Json {
  return {
    people: people.map(({ habits, ...person }) => {
      const [first, ...otherRules] = habits.map(({ ruleSet, games, skill, mistakes, style }) => ({
        ruleSet,
        games,
        skill,
        mistakes,
        style,
      }));
      return { ...person, ...first, ...(otherRules.length > 0 && { otherRules }) };
    }),
    ruleSets: ruleSets.map(({ rules, ...figures }) => ({ ...playtestSettingsOf(rules), ...figures })),
  };
}

function audienceIn(file: Json): Audience {
  const ruleSets = eachIn(file, 'ruleSets', rulesIn);
  const people = eachIn(file, 'people', (person) => personIn(person, ruleSets.length)).filter(({ share }) => share > 0);
  if (people.length === 0) throw new InputError('some "share" must be above 0');
  return { people, ruleSets };
}

function personIn(person: Json, ruleSets: number): FittedPerson {
  const { name = null, share, classicScore, movesPerMinute, otherRules } = person;
  if (name !== null && typeof name !== 'string') throw damaged('"name" must be text, or null', name);
  const habitsIn = (json: Json): FittedPerson['habits'][number] => {
    if (!Number.isInteger(json.ruleSet)) throw damaged('"ruleSet" must be a whole number', json.ruleSet);
    return {
      ruleSet: checkNumber(json.ruleSet, 'ruleSet', 0, ruleSets - 1),
      games: checkNumber(json.games, 'games', 1, 1e9),
      mistakes: checkNumber(json.mistakes ?? 0, 'mistakes', 0, 1),
      ...modelIn(json),
    };
  };
  return {
    name,
    share: checkNumber(share, 'share', share === 0 ? 0 : 1e-9, 1e9),
    classicScore: checkScore(classicScore),
    movesPerMinute: checkPace(movesPerMinute),
    habits: [habitsIn(person), ...(otherRules === undefined ? [] : eachIn(person, 'otherRules', habitsIn))],
  };
}

function rulesIn({ finishedGames, stoppedAt, misfit, ...settings }: Json): PlaytestedRules {
  if (!isObject(stoppedAt)) throw damaged('"stoppedAt" must be an object', stoppedAt);
  for (const count of Object.values(stoppedAt)) checkCount(count, 'stoppedAt');
  return {
    rules: checkPlaytestSettings(settings),
    finishedGames: checkCount(finishedGames, 'finishedGames'),
    stoppedAt: stoppedAt as Record<string, number>,
    misfit: checkNumber(misfit, 'misfit', 0, 1),
  };
}

function modelIn({ style, skill }: Json): Model {
  if (!isObject(style)) throw damaged('"style" must be an object', style);
  const extra = Object.keys(style).find((name) => !FEATURES.some((feature) => feature === name));
  if (extra !== undefined) throw new InputError(`${quoted(extra)} is no feature of a move`);
  return {
    style: styleOf(FEATURES.map((feature) => checkNumber(style[feature], feature, -MAX_WEIGHT, MAX_WEIGHT))),
    skill: checkNumber(skill, 'skill', 0, MAX_SKILL),
  };
}

function eachIn<T>(json: Json, name: string, read: (item: Json) => T): T[] {
  const list = json[name];
  if (!Array.isArray(list) || list.length === 0 || !list.every(isObject))
    throw new InputError(`"${name}" must be a list of at least one object`);
  return list.map((item, at) => blaming(`in ${name}[${at}], `, () => read(item)));
}

function parseObject(text: string): Json {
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

function isObject(value: unknown): value is Json {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function checkNumber(value: unknown, name: string, min: number, max: number): number {
  if (typeof value === 'number' && value >= min && value <= max) return value;
  throw damaged(`"${name}" must be a number from ${min} to ${max}`, value);
}

function checkCount(value: unknown, name: string): number {
  return checkNumber(value, name, 0, 1e9);
}

function checkScore(value: unknown): number {
  return checkNumber(value, 'classicScore', 1, 1e7);
}

function checkPace(value: unknown = null): number | null {
  if (value === null || (typeof value === 'number' && value > 0 && Number.isFinite(value))) return value;
  throw damaged('"movesPerMinute" must be a number above 0, or null', value);
}

function damaged(rule: string, found: unknown): InputError {
  const shown =
    typeof found === 'string' ? quoted(found) : typeof found === 'object' && found ? 'a list or an object' : found;
  return new InputError(`${rule}, ${found === undefined ? 'but is missing' : `not ${shown}`}`);
}
