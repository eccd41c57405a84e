// A review in a player's words, for the text, the HTML report and the page.
import { RISK_BOT, RISK_MOVES } from '../../../2048/bots/risk.js';
import { parseOdds } from '../../../2048/odds.js';
import { isLost } from '../../../2048/playout/plain.js';
import { type Board, emptyCells, type Key, slide, topTile, withTile } from '../../../2048/rules.js';
import { SETTINGS } from '../../../2048/settings.js';
import { makeSize } from '../../../2048/size.js';
import { counted, grouped } from '../../../core/wording.js';
import { CONFIRMATION, LEAST_COST, type Mistake } from '../../review/mistakes.js';
import type { Review } from '../../review/review.js';

export const KEY_NAMES: Record<Key, string> = { L: 'left', R: 'right', U: 'up', D: 'down' };
export const RISK_MEANING = `the chance of losing within ${RISK_MOVES} moves if a strong bot plays on`;

const ARROWS: Record<Key, string> = { L: '←', R: '→', U: '↑', D: '↓' };
/** The summary links a mistake with the loss only if it came so near the end. */
const LAST_MOVES = 30;
const SPAWN_SOURCES = {
  given: 'the odds given',
  usual: 'the usual odds',
  seen: 'the odds seen in this game, which rule out the usual ones',
};

/** Playouts cannot show that a loss is certain, or impossible. */
export function riskText(risk: number): string {
  return risk < 0.01 ? 'under 1%' : risk > 0.99 ? 'over 99%' : `${Math.round(100 * risk)}%`;
}

export function keyText(key: Key): string {
  return `${ARROWS[key]} ${KEY_NAMES[key]}`;
}

export function headline({ mistakes, moves }: Review): string {
  if (moves === 0) return 'No move to review';
  if (mistakes.length === 0) return 'No clear mistake';
  return mistakes.length === 1 ? 'One move cost most' : `The ${mistakes.length} moves that cost most`;
}

export function gameText(review: Review): string {
  const { moves, score, lost } = review;
  const [ifLost, ifOpen] =
    review.topTile >= Number(SETTINGS.goal.usual)
      ? ['was won, and ran out of moves', 'was won, and stops']
      : ['was lost', 'stops unfinished'];
  const length = `${grouped(moves)} ${moves === 1 ? 'move' : 'moves'} on ${makeSize(review)}`;
  const top = review.topTile > 0 ? ` and a top tile of ${review.topTile}` : '';
  return `The game ${lost ? ifLost : ifOpen} after ${length}, with ${grouped(score)} points${top}.`;
}

export function summary(review: Review): string[] {
  const { mistakes, moves, lost } = review;
  if (moves === 0) return [];
  if (mistakes.length === 0) {
    const finding = `No move was found that raised the risk of losing by ${100 * LEAST_COST} percentage points or more.`;
    return [finding, ...whyNoMistake(review)];
  }
  const [worst] = mistakes;
  const left = moves - worst.move;
  const end = left === 0 ? ' It ended the game.' : ` The game ended ${counted(left, 'move')} later.`;
  const rise = `raised the risk of losing from ${riskText(worst.bestRisk)} to ${riskText(worst.risk)}`;
  const lines = [`Move ${grouped(worst.move)} ${rise}.${lost && left <= LAST_MOVES ? end : ''}`];
  const crowded = mistakes.filter(({ board }) => emptyCells(board).length <= 2).length;
  if (crowded > 2) {
    const share = crowded === mistakes.length ? 'All' : crowded;
    lines.push(`${share} of these mistakes came with at most 2 cells empty, so that is the time to slow down.`);
  }
  return lines;
}

function whyNoMistake({ curve, lost }: Review): string[] {
  if (2 * curve.filter(({ risk }) => risk > 1 - LEAST_COST).length > curve.length)
    return ['For most of the game, even a strong bot would soon have lost, so risk says little about these moves.'];
  if (lost) return ['The end came by small steps, or by bad luck.'];
  return curve.every(({ risk }) => risk < LEAST_COST) ? ['The game was never in much danger.'] : [];
}

export function mistakeText({ played, best, risk, bestRisk, points }: Mistake): string {
  const [bad, good] = [KEY_NAMES[played], KEY_NAMES[best]];
  const cost =
    points === null
      ? ''
      : ` By the network, the move gave away ${points > 0 ? grouped(points) : 'no'} expected points.`;
  return `You played ${bad}, and the risk of losing was ${riskText(risk)}. After ${good} it would have been ${riskText(bestRisk)}.${cost}`;
}

/** What a player can see for themselves, where the two moves differ in it. */
export function reasonText({ board, played, best }: Mistake, { spawn }: Review): string | undefined {
  const [bad, good] = [played, best].map((key) => boardAfter(board, key));
  const [badName, goodName] = [KEY_NAMES[played], KEY_NAMES[best]];
  const [badEnd, goodEnd] = [bad, good].map((slid) => chanceOfEnd(slid, spawn));
  if (badEnd > goodEnd) {
    const often = badEnd > 0.9999 ? 'whatever it is' : `${riskText(badEnd)} of the time`;
    return `After ${badName}, the very next tile ends the game ${often}.`;
  }
  const top = topTile(board);
  if (isCornered(board, top) && isCornered(good, top) && !isCornered(bad, top))
    return `Moving ${badName} pulls the ${top} out of its corner.`;
  const [badRoom, goodRoom] = [bad, good].map((slid) => emptyCells(slid).length);
  if (goodRoom > badRoom) return `After ${goodName}, ${goodRoom} cells are empty; after ${badName}, only ${badRoom}.`;
  return undefined;
}

export function methodText({ mistakes, spawn, spawnSource, newTiles, seed }: Review): string[] {
  const tiles = parseOdds(spawn).map(({ tile, probability }) => `${tile} (${Number((100 * probability).toFixed(1))}%)`);
  const each = newTiles === 1 ? '' : `, ${newTiles} after each move`;
  const precision = `Each risk of a mistake comes from ${CONFIRMATION.gamesEach} such games, and is good to about 5 percentage points.`;
  return [
    `Risk is ${RISK_MEANING} (${RISK_BOT}).`,
    ...(mistakes.length > 0 ? [precision] : []),
    'A move that a hint would also have played is never called a mistake.',
    `New tiles follow ${SPAWN_SOURCES[spawnSource]}: ${tiles.join(', ')}${each}.`,
    `The seed is ${seed}.`,
  ];
}

/** Before the new tiles. */
export function boardAfter(board: Board, key: Key): Board {
  return slide({ board, score: 0, moves: 0 }, key).position.board;
}

/** Of the tile that fills the last empty cell. */
function chanceOfEnd(board: Board, spawn: string): number {
  const cells = emptyCells(board);
  if (cells.length !== 1) return 0;
  const ends = (value: number): boolean =>
    isLost(withTile({ board, score: 0, moves: 0 }, { ...cells[0], value }).board);
  return parseOdds(spawn).reduce((sum, { tile, probability }) => sum + (ends(tile) ? probability : 0), 0);
}

function isCornered(board: Board, leastTile: number): boolean {
  return [board[0], board[board.length - 1]].some((row) => Math.max(row[0], row[row.length - 1]) >= leastTile);
}
