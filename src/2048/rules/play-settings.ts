// The part of the table of settings that the pure calls need. It is apart, so that a game's bundle can drop the rest.
import { checkObject, checkWhole, InputError } from '../../core/input-error.js';
import { DOUBLING, parseMerge } from './merge.js';
import { parseOdds } from './odds.js';
import { CLASSIC, type Rules } from './rules.js';
import type { GivenSettings, SettingName } from './settings.js';
import { checkSize, makeSize, parseSize } from './size.js';
import { checkWallsFit, parseWalls } from './walls.js';

export interface Values<Name extends SettingName> {
  /** Its default in the classic game. */
  usual: Required<GivenSettings>[Name];
  /** Its default, if that depends on the settings above it in the table. */
  usualUnder?(earlier: Pick<Rules, 'merge' | 'goalScore'>): Required<GivenSettings>[Name];
  /** `earlier` holds the settings above it in the table. */
  check(given: Required<GivenSettings>[Name], earlier: Rules, all: GivenSettings): Rules[Name];
}

export type ValueTable<Names extends SettingName> = { [Name in Names]: Values<Name> };
export type PlaySetting = Exclude<SettingName, 'goal' | 'maxMoves' | 'moveLimit' | 'goalScore' | 'undos'>;

export const MAX_NEW_TILES = 100;

export const PLAY_VALUES: ValueTable<PlaySetting> = {
  merge: { usual: 'doubling', check: parseMerge },
  walls: { usual: null, check: (text) => parseWalls(text ?? '') },
  size: {
    usual: 4,
    check(text, { walls }, { rows, columns }) {
      const size = parseSize(String(text));
      return checkWallsFit(walls, checkSize({ rows: rows ?? size.rows, columns: columns ?? size.columns }));
    },
  },
  // Reading the usual odds anew would take longer than the rest of a short game's start.
  spawn: {
    usual: DOUBLING.usualSpawn,
    usualUnder: ({ merge }) => merge.usualSpawn,
    check: (text, { merge }) =>
      merge === DOUBLING && text === merge.usualSpawn ? CLASSIC.spawn : parseOdds(text, merge),
  },
  startTiles: {
    usual: 2,
    check(count, { size, walls }) {
      const room = size.rows * size.columns - walls.length;
      if (walls.length > 0 && count > room)
        throw new InputError(`the walls leave room for ${room} of the ${count} starting tiles`);
      return checkWhole(count, `the number of starting tiles on a ${makeSize(size)} field`, 1, room);
    },
  },
  newTiles: { usual: 1, check: (count) => checkWhole(count, 'the number of new tiles', 1, MAX_NEW_TILES) },
};

/** The rules that the named settings of a table make. All other rules are the classic ones. */
export function checkBy<Name extends SettingName>(
  table: ValueTable<NoInfer<Name>>,
  given: GivenSettings,
  names: readonly Name[],
): Rules {
  checkObject(given);
  const checked = { ...CLASSIC };
  for (const name of Object.keys(table) as Name[]) {
    if (!names.includes(name)) continue;
    const { usual, usualUnder, check } = table[name];
    checked[name] = check((given[name] ?? (usualUnder ? usualUnder(checked) : usual)) as typeof usual, checked, given);
  }
  return checked;
}
