// How much games under one set of rules tell of play under another. Only exact arithmetic is used, since the result
// decides who plays a seed's games.
import { sum } from '../../../core/lists.js';
import { meanTile } from '../../rules/odds.js';
import type { Rules } from '../../rules/rules.js';
import {
  checkSettings,
  type GivenSettings,
  type SettingName,
  settingsExcept,
  settingsOf,
  usualOf,
} from '../../rules/settings.js';

/** Named as in a study. Those but the field, the odds and the new tiles are there only if they are not the defaults. */
export type PlaytestSettings = GivenSettings & Required<Pick<GivenSettings, 'rows' | 'columns' | 'spawn' | 'newTiles'>>;

/** The distance for a setting that can differ by more or by less. For any other, a difference counts 1. */
const DISTANCES: { [Name in SettingName]?: (one: Rules, other: Rules) => number } = {
  size: ({ size: one }, { size: other }) =>
    4 * sum([Math.min, Math.max].map((side) => excess(side(one.rows, one.columns), side(other.rows, other.columns)))),
  spawn: (one, other) => 4 * excess(meanTile(one.spawn), meanTile(other.spawn)),
  newTiles: (one, other) => 2 * excess(one.newTiles, other.newTiles),
  startTiles: () => 0,
  moveLimit: ({ moveLimit: one }, { moveLimit: other }) => (one && other ? 4 * excess(one, other) : 1),
};

/** The settings that set playtests apart. A goal only stops a game early, unless people race for it against a limit. */
function playtestNames({ moveLimit }: Pick<GivenSettings, 'moveLimit'>): SettingName[] {
  return moveLimit ? settingsExcept('maxMoves') : settingsExcept('goal', 'goalScore', 'moveLimit', 'maxMoves');
}

export function checkPlaytestSettings(settings: GivenSettings): Rules {
  return checkSettings(settings, playtestNames(settings));
}

export function playtestSettingsOf(rules: Rules): PlaytestSettings {
  const all = settingsOf(rules);
  const { rows, columns, spawn, newTiles } = all;
  const unusual = playtestNames(rules).flatMap((name) =>
    name === 'size' || all[name] === usualOf(name, all) ? [] : [[name, all[name]]],
  );
  return { rows, columns, spawn, newTiles, ...Object.fromEntries(unusual) };
}

/** 0 between the same rules, and 1 for a step such as that from 4x4 to 4x5. */
export function distanceBetween(one: Rules, other: Rules): number {
  const [own, others] = [one, other].map((rules): Record<string, unknown> => settingsOf(rules));
  const names = playtestNames({ moveLimit: one.moveLimit ?? other.moveLimit });
  return sum(names.map((name) => DISTANCES[name]?.(one, other) ?? Number(own[name] !== others[name])));
}

/** From 1 for the same rules down to 0. One step away, it takes some 30 games to count as one. */
export function likenessAt(distance: number): number {
  return 1 / (1 + 30 * distance * distance);
}

/** By what share the larger exceeds the smaller. */
function excess(one: number, other: number): number {
  return Math.max(one, other) / Math.min(one, other) - 1;
}
