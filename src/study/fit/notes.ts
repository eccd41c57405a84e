import { counted, grouped } from '../../core/wording.js';
import type { Mean } from '../games/statistics/moments.js';
import type { PlayerFit } from './fit.js';

/** A skill known or matched to within this share needs no warning. */
const CLOSE_ENOUGH = 0.2;

/** What a fitted player's user should know before trusting it. `partGames` records began in the middle of a game. */
export function fitNotes(figures: Omit<PlayerFit, 'notes' | 'playerFile'>, partGames: number): string[] {
  const { finishedGames, scoreEstimate, playerScoreMean, classicScore, classicRange } = figures;
  const notes: string[] = [];
  if (partGames > 0)
    notes.push(`${counted(partGames, 'game')} began with large tiles on the field, and counted for the style only`);
  if (scoreEstimate === null || playerScoreMean === null) {
    const guess = 'the player is as sure as the moves show and gets at least as far, but its scores are a guess';
    return [...notes, `no game was played to its end, so the skill is unknown; ${guess}`];
  }
  const { mean, low, high } = scoreEstimate as Record<keyof Mean, number>;
  const margin = high / mean - 1;
  if (margin > CLOSE_ENOUGH) {
    const needed = Math.ceil((finishedGames * margin * margin) / (CLOSE_ENOUGH * CLOSE_ENOUGH));
    notes.push(
      `with ${counted(finishedGames, 'finished game')} the skill is uncertain: these people's mean score may lie ` +
        `anywhere from ${grouped(low)} to ${grouped(high)}; about ${needed} would tell it within ${100 * CLOSE_ENOUGH}%`,
    );
  }
  if (classicScore === null && classicRange)
    notes.push(
      `the skill is unknown: these games suit classic scores from ${grouped(classicRange.low)} to ${grouped(classicRange.high)}, ` +
        'so the player is a guess under any other rules; fit more games, on a field of 4x4 or more',
    );
  if (Math.abs(playerScoreMean / mean - 1) > CLOSE_ENOUGH)
    notes.push(
      `no player of this style scores ${grouped(mean)}; the nearest, given here, scores ${grouped(playerScoreMean)}`,
    );
  return notes;
}
