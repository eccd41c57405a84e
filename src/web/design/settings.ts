// A design's settings, as the fields of its address.

import { parseSetting, SETTINGS } from '../../2048/rules/settings.js';
import { parseAmount } from '../../core/text/numerals.js';
import { quoted } from '../../core/wording.js';
import { type DesignSettings, InputError } from '../../entries/2048.js';
import { DEFAULT_DESIGN, planDesign, wantsIn } from '../../study/design/plan.js';
import { usualLists } from '../../study/design/rule-sets.js';
import { completed, type Fields, makeQuery, parseQuery, wholeField } from '../browser/address.js';
import { fieldToBlame } from '../browser/form-fields.js';
import { defaultFields, inputsOf, mergeIn, withMergeInLowerCase } from '../browser/setting-fields.js';
import { messageOf, sentenceOf } from '../browser/wording.js';
import type { TaskRequest } from '../jobs/use-task.js';
import type { InputSpec } from '../parts/inputs.js';
import { WALLS_HELP } from '../parts/wall-picker.js';
import { wishedBot } from './audiences.js';
import { WrongField } from './wrong-field.js';

/** The names and defaults of the command's flags. Only the default of `want` is the page's own. */
export const DEFAULTS: Fields = {
  want: 'human:casual win=0.4-0.6 minutes=3-8',
  sizes: DEFAULT_DESIGN.sizes,
  goals: DEFAULT_DESIGN.goals,
  'new-tiles': DEFAULT_DESIGN.newTiles,
  spawn: SETTINGS.spawn.usual,
  'wall-count': DEFAULT_DESIGN.wallCount,
  'move-limits': 'no',
  walls: '',
  merge: 'doubling',
  undos: '0',
  pace: String(DEFAULT_DESIGN.pace),
  'max-seconds': String(DEFAULT_DESIGN.maxSeconds),
  seed: '',
};

/** The usual goals and odds follow the merge rule, as the flags do. */
export function defaultsUnder(fields: Fields): Fields {
  return { ...DEFAULTS, ...defaultFields(['spawn'], fields), goals: usualLists({ merge: mergeIn(fields) }).goals };
}

const { merge, undos, walls } = inputsOf(['merge', 'undos', 'walls']);

export const INPUTS: Record<string, InputSpec> = {
  sizes: { label: 'Field sizes', help: '4-6 includes 4x5 and 5x6' },
  goals: { label: 'Goal tiles', help: 'A tile, or a range of tiles' },
  'new-tiles': { label: 'New tiles', help: 'After each move: 1, or 1-3' },
  pace: { label: 'Pace', help: 'Moves a minute', numeric: true },
  spawn: { label: 'Spawn odds', help: 'Tile:chance. Put ; between odds to choose among them.', wide: true },
  'wall-count': { label: 'Walls to try', help: 'How many, such as 0-2' },
  'move-limits': { label: 'Move limits', choices: { no: 'No limit', yes: 'Try limits' } },
  merge,
  undos,
  'max-seconds': { label: 'Time limit', help: 'Seconds of searching', numeric: true },
  seed: { label: 'Seed', help: 'Repeats a search', placeholder: 'random', numeric: true },
  walls: { ...walls, label: 'Fixed walls', help: WALLS_HELP, wide: true },
};

/** The flags that the command takes more than once. A field holds their values with `;` between. */
const REPEATED = ['want', 'spawn'];

export function parseDesignQuery(query: string): Fields {
  const given = new URLSearchParams(query);
  for (const name of REPEATED) if (given.has(name)) given.set(name, given.getAll(name).join(';'));
  return parseQuery(String(given), defaultsUnder(parseQuery(String(given), DEFAULTS)));
}

/** The wishes are always written, since the command has no default for them. */
export function makeDesignQuery(fields: Fields): string {
  return makeQuery(fields, { ...defaultsUnder(fields), want: '' });
}

/** The time limit only decides how far a search gets, so the same search is resumed under any limit. */
export function searchKeyOf(query: string): string {
  return query.replace(/&max-seconds=[^&]*/, '');
}

export function listed(text: string): string[] {
  return text.split(';').map((part) => part.trim());
}

export type SearchRequest = TaskRequest & { settings: DesignSettings };

/** Checks the fields, and throws a `WrongField` if a single one causes the error. */
export function searchRequest(given: Fields): SearchRequest {
  const fields = withMergeInLowerCase(completed(given, defaultsUnder(given)));
  const query = makeDesignQuery(fields);
  try {
    return { fields, query, key: searchKeyOf(query), settings: checked(fields) };
  } catch (error) {
    const usual: Fields = { ...defaultsUnder(fields), merge: fields.merge, seed: '0' };
    const blamed = fieldToBlame(sentenceOf(error), usual, { ...fields, want: usual.want }, checked);
    throw blamed ? new WrongField(messageOf(error), blamed) : error;
  }
}

function checked(fields: Fields): DesignSettings {
  const settings = {
    want: wantsIn<string>({ want: listed(fields.want) }).map((want) => ({ ...want, bot: wishedBot(want.bot) })),
    sizes: fields.sizes,
    goals: fields.goals,
    spawn: listed(fields.spawn),
    newTiles: fields['new-tiles'],
    wallCount: fields['wall-count'],
    moveLimits: yesOrNo(fields['move-limits'], 'move-limits'),
    walls: fields.walls,
    merge: parseSetting('merge', fields.merge),
    undos: fields.undos,
    pace: positiveField(fields.pace, 'the pace'),
    maxSeconds: positiveField(fields['max-seconds'], 'the time limit'),
    seed: wholeField(fields.seed, 'the seed'),
  };
  planDesign(settings);
  return settings;
}

function yesOrNo(text: string, what: string): boolean {
  if (text === 'yes' || text === 'no') return text === 'yes';
  throw new InputError(`${what} must be yes or no, not ${quoted(text)}`);
}

function positiveField(text: string, what: string): number {
  if (parseAmount(text) > 0) return parseAmount(text);
  throw new InputError(`${what} must be a number above 0, not ${quoted(text)}`);
}
