import { makeSize } from '../../2048/rules/size.js';
import { counted, grouped, printable } from '../../core/wording.js';
import type { PlayerFit } from '../../study/fit/fit.js';

export function drawFit(fit: PlayerFit, path: string | undefined): string {
  const { games, finishedGames, moves, agreement, playerScoreMean, movesPerMinute } = fit;
  const lines = {
    games: `${grouped(games)} on ${makeSize(fit)}, ${grouped(finishedGames)} finished, with ${grouped(moves)} moves`,
    rules: `${counted(fit.newTiles, 'new tile')} a move, with odds ${fit.spawn}`,
    'people score': peopleScore(fit),
    'player scores': playerScoreMean === null ? 'unknown' : `${grouped(playerScoreMean)} under these rules`,
    'classic score': classicText(fit),
    agreement:
      agreement === null
        ? 'unknown: it takes two games'
        : `${(100 * agreement).toFixed(1)}% of the choices in games left out of the fit`,
    pace: movesPerMinute === null ? 'unknown: no move is timed' : `${grouped(movesPerMinute)} moves a minute`,
  };
  const table = Object.entries(lines).map(([name, text]) => `${name.padEnd(15)}${text}\n`);
  const done = path === undefined ? 'No player was written. It was fitted' : `Wrote ${printable(path)},`;
  return `${table.join('')}\n${done} with seed ${fit.seed}.\n`;
}

function classicText({ classicScore, classicRange }: PlayerFit): string {
  if (classicScore === null || classicRange === null) return 'unknown: these games cannot tell it';
  return `${grouped(classicRange.low)} to ${grouped(classicRange.high)} on 4x4; the player scores ${grouped(classicScore)}`;
}

function peopleScore({ games, finishedGames, scoreMean, scoreEstimate }: PlayerFit): string {
  if (scoreMean === null || scoreEstimate === null) return 'unknown: no game is finished';
  if (finishedGames === games) return `${grouped(scoreMean)} on average`;
  return `${grouped(scoreMean)} in the finished games, and about ${grouped(scoreEstimate.mean)} with the others played out`;
}
