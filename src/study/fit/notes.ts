import { makeSession } from '../../2048/formats/session.js';
import { makeOdds } from '../../2048/rules/odds.js';
import { counted, grouped } from '../../core/wording.js';
import type { Mean } from '../games/statistics/moments.js';
import type { PlayerFit } from './fit.js';
import type { Ending, Playtest } from './playtests.js';
import { oddsSeen, type RuleSet, rulesOut } from './rule-sets.js';

/** A skill known or matched to within this share needs no warning. */
const CLOSE_ENOUGH = 0.2;

/** Warnings about input that is valid but probably a mistake. A record that began in the middle of its game has no ending. */
export function warningsAbout(sets: readonly RuleSet[], endings: ReadonlyMap<Playtest, Ending | undefined>): string[] {
  const warnings: string[] = [];
  const all = sets.flatMap(({ games }) => games);
  const copies = all.length - new Set(all.map(makeSession)).size;
  if (copies > 0) warnings.push(`${counted(copies, 'game')} repeated another, so the figures look surer than they are`);
  for (const { games, rules } of sets.filter((set) => rulesOut(set.games, set.rules.spawn)))
    warnings.push(`the games show the odds ${oddsSeen(games)}, far from the ${makeOdds(rules.spawn)} given`);
  const undone = sets.flatMap(({ games, rules }) =>
    games.filter(({ undos }) => undos && rules.undos.count === 0),
  ).length;
  if (undone > 0)
    warnings.push(
      `moves were taken back in ${counted(undone, 'game')}, which counts as skill unless --undos gives the rule`,
    );
  const stopped = all.filter((game) => game.ending === 'won' && endings.get(game)?.isFinished === false).length;
  if (2 * stopped > all.length)
    warnings.push(
      `${counted(stopped, 'game')} stopped after a win, which is not finished and shows only that the tester got so far`,
    );
  const partGames = [...endings.values()].filter((ending) => !ending).length;
  if (partGames > 0)
    warnings.push(`${counted(partGames, 'game')} began with large tiles on the field, and counted for the style only`);
  return warnings;
}

/**
 * What a fitted player's user should know before trusting it.
 * The scores rest on `finishedGames`, and so does the skill unless it `isPooled`.
 */
export function fitNotes(
  figures: Omit<PlayerFit, 'notes' | 'playerFile'>,
  finishedGames: number,
  isPooled: boolean,
): string[] {
  const { scoreEstimate, playerScoreMean, classicScore, classicRange } = figures;
  const notes: string[] = [];
  if (scoreEstimate === null || playerScoreMean === null) {
    const guess = 'the player is as sure as the moves show and gets at least as far, but its scores are a guess';
    return [`no game was played to its end, so the skill is unknown; ${guess}`];
  }
  const { mean, low, high } = scoreEstimate as Record<keyof Mean, number>;
  const margin = high / mean - 1;
  if (isPooled) {
    if (classicScore !== null && classicRange && classicRange.high / classicRange.low > (1 + CLOSE_ENOUGH) ** 2)
      notes.push(
        `over all ${counted(figures.games, 'game')} the skill is uncertain: these people's classic score may lie ` +
          `anywhere from ${grouped(classicRange.low)} to ${grouped(classicRange.high)}`,
      );
  } else if (margin > CLOSE_ENOUGH) {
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
  if (Math.abs(playerScoreMean / mean - 1) > Math.max(CLOSE_ENOUGH, margin))
    notes.push(
      `the moves and the results disagree: these people score about ${grouped(mean)}, but the player ${grouped(playerScoreMean)}`,
    );
  return notes;
}

export function troubleNote(games: number, lost: number): string {
  return `${counted(games, 'game')} stopped on a nearly full field; played on in the same style, ${lost} of them ended at once, and count as lost`;
}
