import { BOTS, splitBots } from '../../2048/bots/table.js';
import { settingsExcept, VARIANT_SETTINGS } from '../../2048/rules/settings.js';
import type { StudySettings } from '../../entries/2048.js';
import { studyCommand } from '../../study/sizes/command.js';
import { DEFAULT_STUDY, type Plan, planStudy } from '../../study/sizes/plan.js';
import { completed, type Fields, makeQuery, parseQuery, wholeField } from '../browser/address.js';
import { checkPageBot } from '../browser/page-bots.js';
import { defaultFields, inputsOf, settingsIn, withMergeInLowerCase } from '../browser/setting-fields.js';
import type { TaskRequest } from '../jobs/use-task.js';

const NAMES = settingsExcept('size');
const SHARED_BY_ROWS = NAMES.filter((name) => name !== 'spawn' && name !== 'newTiles');

/** The names and defaults of the command's flags. */
export const DEFAULTS: Fields = {
  ...Object.fromEntries(Object.entries(DEFAULT_STUDY).map(([name, usual]) => [name, String(usual)])),
  ...defaultFields(NAMES),
  'want-win': '',
  'want-moves': '',
  seed: '',
};

export function defaultsUnder(fields: Fields): Fields {
  return { ...DEFAULTS, ...defaultFields(NAMES, fields) };
}

export function parseStudyQuery(query: string): Fields {
  return parseQuery(query, defaultsUnder(parseQuery(query, DEFAULTS)));
}

const {
  goal,
  spawn,
  'new-tiles': newTiles,
  'max-moves': maxMoves,
  ...otherInputs
} = inputsOf(settingsExcept('size', ...VARIANT_SETTINGS));
const examples = BOTS.map(({ menu }) => Object.keys(menu)[0].split('~')[0]);

export const INPUTS = {
  sizes: { label: 'Sizes', help: 'Such as 3-6,8,4x5' },
  games: { label: 'Games', help: 'For each row', numeric: true },
  bots: { label: 'Bots', help: `${examples.join(', ')}; add ~0.1 for mistakes`, wide: true },
  goal,
  ...otherInputs,
  spawn: { ...spawn, help: 'Put ; between odds to compare them' },
  'new-tiles': { ...newTiles, help: 'After each move: 2, or 1-3', numeric: false },
  'want-win': { label: 'Wanted wins', placeholder: 'any', help: 'Such as 20%-60%' },
  'want-moves': { label: 'Wanted moves', placeholder: 'any', help: 'Such as 200-500' },
  'max-moves': maxMoves,
  seed: { label: 'Seed', placeholder: 'random', numeric: true },
};

/** A study that a form or an address asks for. */
export interface StudyRequest extends TaskRequest {
  plan: Plan;
}

/** Throws if the fields are bad. */
export function studyRequest(given: Fields): StudyRequest {
  const fields = withMergeInLowerCase(completed(given, defaultsUnder(given)));
  const plan = planStudy(settingsOf(fields));
  return { fields, query: makeQuery(fields, defaultsUnder(fields)), plan, key: studyCommand(plan) };
}

function settingsOf(fields: Fields): StudySettings {
  return {
    ...settingsIn(fields, SHARED_BY_ROWS),
    sizes: fields.sizes,
    bots: splitBots(fields.bots).map(checkPageBot),
    spawns: fields.spawn.split(';').map((odds) => odds.trim()),
    newTiles: fields['new-tiles'],
    games: wholeField(fields.games, 'the number of games'),
    wantWin: fields['want-win'] || undefined,
    wantMoves: fields['want-moves'] || undefined,
    seed: wholeField(fields.seed, 'the seed'),
  };
}
