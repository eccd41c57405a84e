// A review in a player's words, for the text, the HTML report and the page.
import { RISK_BOT, RISK_MOVES } from '../../../2048/bots/risk.js';
import { type Board, emptyCells, type Key, positionOf, slide } from '../../../2048/rules/move.js';
import { rulesOnBoard } from '../../../2048/rules/pure-calls.js';
import { checkSettings, usualOf } from '../../../2048/rules/settings.js';
import { makeSize } from '../../../2048/rules/size.js';
import { checkStated, type StatedRules } from '../../../2048/rules/stated.js';
import { goalText, variantPhrases } from '../../../2048/rules/wording.js';
import { counted, grouped } from '../../../core/wording.js';
import { CONFIRMATION, LEAST_COST, type Mistake } from '../mistakes.js';
import type { Review } from '../review.js';

export const KEY_NAMES: Record<Key, string> = { L: 'left', R: 'right', U: 'up', D: 'down' };

const ARROWS: Record<Key, string> = { L: '←', R: '→', U: '↑', D: '↓' };
/** The summary links a mistake with the loss only if at most this many moves followed it. */
const LAST_MOVES = 30;
const SPAWN_SOURCES = {
  given: 'those given',
  usual: 'the usual ones',
  seen: 'those seen in this game, which rule out the usual ones',
};

export function riskMeaning(rules: StatedRules): string {
  const goal = goalText(rules);
  return `the chance of losing within ${RISK_MOVES} moves${goal && `, before reaching ${goal},`} if a strong bot plays on`;
}

export function winText(moves: number): string {
  return moves === 1 ? 'This move wins.' : `This move wins within ${moves} moves, whatever tiles appear.`;
}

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

/** Names a game by its file, and by its number there if the file has several. Empty if neither is known. */
export function gameName(file?: string, number?: number): string {
  return [number && `game ${number}`, file].filter(Boolean).join(' in ');
}

export function gameText(review: Review): string {
  const { moves, score } = review;
  const length = `${grouped(moves)} ${moves === 1 ? 'move' : 'moves'} on ${makeSize(review)}`;
  const top = review.topTile > 0 ? ` and a top tile of ${review.topTile}` : '';
  return `The game ${endingText(review)} after ${length}, with ${grouped(score)} points${top}.`;
}

/** Without a goal, a game that made the usual one is still called won. */
function endingText(review: Review): string {
  const { moveLimit, wonAt, moves, lost, topTile } = review;
  if (typeof wonAt === 'number')
    return wonAt === moves
      ? 'was won'
      : `was won ${wonAt > 0 ? `at move ${grouped(wonAt)}` : 'from the start'}, and stops`;
  if (moves === moveLimit) return 'was lost at its move limit';
  if (!goalText(review) && topTile >= Number(usualOf('goal', review)))
    return lost ? 'was won, and ran out of moves' : 'was won, and stops';
  return lost ? 'was lost' : 'stops unfinished';
}

export function summary(review: Review): string[] {
  const { wonAt, moves } = review;
  const isPlayedOn = typeof wonAt === 'number' && wonAt < moves;
  const won = wonAt ? `at move ${grouped(wonAt)}` : 'from the start';
  return [
    ...(isPlayedOn ? [`The goal of ${goalText(review)} was reached ${won}, so later moves are not judged.`] : []),
    ...findings(review),
  ];
}

function findings(review: Review): string[] {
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

export function methodText(review: Review): string[] {
  const { mistakes, spawnSource, newTiles, seed } = review;
  const variants = variantPhrases(review);
  const tiles = checkSettings(review, ['merge', 'spawn']).spawn.map(
    ({ tile, probability }) => `${tile} (${Number((100 * probability).toFixed(1))}%)`,
  );
  const each = newTiles === 1 ? '' : `, with ${newTiles} new tiles a move`;
  const precision = `Each risk of a mistake comes from ${CONFIRMATION.gamesEach} such games, and is good to about 5 percentage points.`;
  return [
    `Risk is ${riskMeaning(review)} (${RISK_BOT}).`,
    ...(variants.length > 0 ? [`The rules include ${new Intl.ListFormat('en').format(variants)}.`] : []),
    ...(mistakes.length > 0 ? [precision] : []),
    'A move that a hint would also have played is never called a mistake.',
    `The spawn odds are ${SPAWN_SOURCES[spawnSource]}: ${tiles.join(', ')}${each}.`,
    `The seed is ${seed}.`,
  ];
}

/** The board after a move, before the new tiles appear. */
export function boardAfter(board: Board, key: Key, review: Review): Board {
  return slide(positionOf(board), key, rulesOnBoard(board, checkStated(review))).position.board;
}
