// The things that a level may add to the plain game, and that a player has to learn.
import type { LevelSettings } from './campaign.js';

const ELEMENTS = { walls: 'walls', goalScore: 'a score goal', moveLimit: 'a move limit' } as const;

export function elementsOf(settings: LevelSettings): string[] {
  return Object.entries(ELEMENTS).flatMap(([name, element]) => (settings[name as keyof LevelSettings] ? element : []));
}

/** Those that none of the earlier levels has. */
export function newElements(settings: LevelSettings, earlier: readonly LevelSettings[]): string[] {
  const met = earlier.flatMap(elementsOf);
  return elementsOf(settings).filter((element) => !met.includes(element));
}
