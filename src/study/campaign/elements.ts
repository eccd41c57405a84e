// The things that a level may add to the plain game, and that a player has to learn.
import type { LevelSettings } from './campaign.js';

export const ELEMENTS = ['walls', 'goalScore', 'moveLimit'] as const;
type Element = (typeof ELEMENTS)[number];

export function elementsOf(settings: LevelSettings): Element[] {
  return ELEMENTS.filter((element) => settings[element]);
}

/** Those that none of the earlier levels has. */
export function newElements(settings: LevelSettings, earlier: readonly LevelSettings[]): Element[] {
  return elementsOf(settings).filter((element) => !earlier.some((other) => other[element]));
}
