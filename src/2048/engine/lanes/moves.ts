import { RANKS } from '../../rules/offsets.js';
import type { Rules } from '../../rules/rules.js';
import type { SimpleBot } from '../simple-bot.js';
import { pickDirection, surveyMoves } from './choice.js';
import { drawWords, narrowed, wordsAtLeast } from './draws.js';
import { addNewTiles } from './new-tiles.js';
import * as at from './offsets.js';
import { createSimdWriter, type SimdWriter, type Value } from './simd-writer.js';
import { slideLanes } from './slide.js';

/** Writes the `run` that driver.as.ts calls: the moves of 16 games at once, unrolled for these rules. */
export function writeLaneKernel(rules: Rules, bot: SimpleBot, mistakeThreshold: number): Uint8Array {
  const countsPoints = rules.goalScore !== null;
  const code = createSimdWriter(at.CONSTANTS);
  const [steps, clock] = code.parameters;
  const done = code.whole(0);
  /** The lanes whose top rank rose in the latest move, as bits. */
  const risen = code.whole(0);
  code.loop((leaveIf) => {
    const { legal, favoured, undecided } = surveyMoves(code, rules, bot);
    const isLost = code.equal(legal, code.zeros());
    const mayBeWon = countsPoints
      ? code.equal(code.load(at.GAINED), code.bytes(255))
      : code.greater(code.load(at.TOP_RANK), code.bytes(goalRankOf(rules) - 1));
    const needsDriver = code.or(code.or(isLost, mayBeWon), undecided);
    const stopped = code.scalar('laneBits', code.and(needsDriver, code.load(at.ACTIVE)));
    code.store(at.LEGAL, legal);
    code.storeWhole(at.STOPPED, stopped);
    // This loop's length is a guess. It is put off until after the survey, so that a wrong guess holds nothing up.
    noteTopRanks(code, risen, () => code.scalar('addFloats', clock, code.scalar('toFloat', done)));
    leaveIf(code.scalar('or', stopped, code.scalar('equal', done, steps)));
    if (bot.byPoints) code.store(at.EXACT_BEST, code.zeros());

    const makesMistakes = mistakeThreshold > 0;
    const words = drawWords(code, makesMistakes ? 3 : 2);
    const [moveWords, spawnWords] = words.slice(-2);
    const playsWell = makesMistakes && narrowed(code, wordsAtLeast(code, words[0], mistakeThreshold));
    const moves = playsWell === false ? favoured : code.select(favoured, legal, playsWell);
    const { emptyCells, topRank, gain } = slideLanes(code, rules, pickDirection(code, moves, moveWords));
    if (countsPoints) code.store(at.GAINED, code.addUpTo255(code.load(at.GAINED), gain));

    const newRank = addNewTiles(code, rules, emptyCells, spawnWords);

    code.assign(done, code.scalar('add', done, code.whole(1)));
    const [before, highest] = [code.load(at.TOP_RANK), code.max(topRank, newRank)];
    code.assign(risen, code.scalar('laneBits', code.greater(highest, before)));
    code.store(at.TOP_RANK, code.max(highest, before));
  });
  return code.finish(done, at.PAGES);
}

/** Without a goal, returns a rank that no tile has. */
export function goalRankOf({ goal, merge }: Rules): number {
  return goal === null ? 127 : merge.rankOf(goal);
}

/** Records the clock in REACHED for each lane in `risen`, and empties that set. */
function noteTopRanks(code: SimdWriter, risen: Value, now: () => Value): void {
  code.loop((leaveIf) => {
    leaveIf(code.scalar('isZero', risen));
    const lane = code.scalar('lowestBit', risen);
    const entry = code.scalar(
      'add',
      code.scalar('multiply', lane, code.whole(RANKS)),
      code.loadByte(at.TOP_RANK, lane),
    );
    code.storeFloat(at.REACHED, now(), code.scalar('multiply', entry, code.whole(8)));
    code.assign(risen, code.scalar('and', risen, code.scalar('subtract', risen, code.whole(1))));
  });
}
