import { counted, grouped } from '../../core/wording.js';
import type { Mean } from '../statistics/moments.js';

interface Findings {
  finishedGames: number;
  /** The records that begin in the middle of a game. */
  partGames: number;
  scoreEstimate: Mean | null;
  playerScoreMean: number | null;
}

/** A skill known or matched to within this share needs no warning. */
const CLOSE_ENOUGH = 0.2;

/** What the user of a fitted player should know before trusting it. */
export function fitNotes({ finishedGames, partGames, scoreEstimate, playerScoreMean }: Findings): string[] {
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
  if (Math.abs(playerScoreMean / mean - 1) > CLOSE_ENOUGH)
    notes.push(
      `no player of this style scores ${grouped(mean)}; the nearest, given here, scores ${grouped(playerScoreMean)}`,
    );
  return notes;
}
