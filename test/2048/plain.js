// The plain rules in the forms that tests hold the engines against.
import { plainBot } from '../../src/2048/bots/create-bot.js';
import { spawnAfterMove, startingPosition } from '../../src/2048/rules/chance.js';
import { endingOf } from '../../src/2048/rules/ending.js';
import * as move from '../../src/2048/rules/move.js';
import { classicOn } from '../../src/2048/rules/rules.js';
import { streamRandom } from '../../src/core/random.js';

export const emptyBoard = (rows, columns) => move.emptyBoard(classicOn({ rows, columns }));
export const withTile = (position, tile) => ({ ...position, board: move.withTile(position.board, tile) });

/** One game of a study, with nothing but the plain rules and the bot's ratings. */
export function playPlainly({ rules, bot }, seed, number) {
  const random = streamRandom(seed, number);
  const choose = plainBot(bot, rules);
  const movesToRank = [];
  for (let position = startingPosition(rules, random); ; ) {
    const { board, score, moves } = position;
    while (movesToRank.length < rules.merge.rankOf(move.topTile(board))) movesToRank.push(moves);
    const isStuck = () => move.legalMoves(board, rules).length === 0;
    const ending = endingOf({ moves, topTile: () => move.topTile(board), isStuck }, rules);
    if (ending !== undefined) return { ending, score, moves, movesToRank };
    const slid = move.slide(position, move.KEYS[choose(position, random)], rules);
    position = spawnAfterMove(slid.position, rules, random).position;
  }
}
