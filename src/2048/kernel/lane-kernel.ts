import type { Kernel } from '../../core/kernel/instantiate.js';
import { SimdWriter, type Value } from '../../core/kernel/simd-writer.js';
import { rankOf } from '../tiles.js';
import { pickDirection, surveyMoves } from './lane-bots.js';
import { drawWords, narrowed, scaledWords, type Words, wordsAtLeast } from './lane-chance.js';
import {
  ACTIVE,
  CELLS,
  CONSTANTS,
  type LaneSettings,
  LEGAL,
  RANKS,
  REACHED,
  SETTLED,
  SPAWNED,
  STOPPED,
  TOP_RANK,
} from './lane-layout.js';
import { slideLanes } from './lane-slide.js';

export interface LaneKernel extends Kernel {
  /** Moves every lane up to `steps` times, but stops once a game needs its caller. Returns the steps made. */
  run(steps: number, clock: number): number;
}

/** Writes the WebAssembly that plays 16 games at once, unrolled for these settings. */
export function writeLaneKernel(settings: LaneSettings): Uint8Array {
  const code = new SimdWriter(CONSTANTS);
  const [steps, clock] = code.parameters;
  const done = code.whole(0);
  code.loop((leaveIf) => {
    const { legal, favoured, undecided } = surveyMoves(code, settings);
    const isLost = code.vector('equal', legal, code.zeros());
    const isWon = code.vector('greater', code.load(TOP_RANK), code.bytes(settings.goalRank - 1));
    const needsCaller = code.vector('or', code.vector('or', isLost, isWon), undecided);
    const stopped = code.scalar('laneBits', code.vector('and', needsCaller, code.load(ACTIVE)));
    code.store(LEGAL, legal);
    code.storeWhole(STOPPED, stopped);
    leaveIf(code.scalar('or', stopped, code.scalar('equal', done, steps)));
    if (settings.bot === 'greedy') code.store(SETTLED, code.zeros());

    const makesMistakes = settings.mistakeThreshold > 0;
    const words = drawWords(code, makesMistakes ? 4 : 3);
    const [moveWords, cellWords, tileWords] = words.slice(-3);
    const playsWell = makesMistakes && narrowed(code, wordsAtLeast(code, words[0], settings.mistakeThreshold));
    const moves = playsWell === false ? favoured : code.vector('select', favoured, legal, playsWell);
    const newRank = drawRank(code, settings, tileWords);
    const { emptyCells, topRank } = slideLanes(code, settings, pickDirection(code, moves, moveWords));
    placeTile(code, settings, scaledWords(code, cellWords, emptyCells), newRank);

    code.assign(done, code.scalar('add', done, code.whole(1)));
    noteTopRank(code, code.vector('max', topRank, newRank), () =>
      code.scalar('addFloats', clock, code.scalar('toFloat', done)),
    );
  });
  return code.finish(done);
}

/** Picks each new tile and counts it, since the score is worked out from the tiles placed. */
function drawRank(code: SimdWriter, { odds }: LaneSettings, words: Words): Value {
  let rank = code.bytes(rankOf(odds[0].tile));
  for (let kind = 1; kind < odds.length; kind++) {
    const isThisOrLarger = wordsAtLeast(code, words, odds[kind - 1].threshold);
    for (const [quarter, mask] of isThisOrLarger.entries()) {
      const counter = SPAWNED + 64 * (kind - 1) + 16 * quarter;
      code.store(counter, code.vector('subtract32', code.load(counter), mask));
    }
    rank = code.vector(
      'max',
      rank,
      code.vector('and', narrowed(code, isThisOrLarger), code.bytes(rankOf(odds[kind].tile))),
    );
  }
  return rank;
}

/** Puts `rank` on the empty cell that has `emptiesBefore` others before it. */
function placeTile(code: SimdWriter, { rows, columns }: LaneSettings, emptiesBefore: Value, rank: Value): void {
  const zero = code.zeros();
  let toPass = emptiesBefore;
  for (let address = CELLS; address < CELLS + 16 * rows * columns; address += 16) {
    const cell = code.load(address);
    const isTarget = code.vector('equal', code.vector('or', cell, toPass), zero);
    code.store(address, code.vector('or', cell, code.vector('and', rank, isTarget)));
    toPass = code.vector('add', toPass, code.vector('equal', cell, zero));
  }
}

/** Stamps the time in each lane whose top rank rose. */
function noteTopRank(code: SimdWriter, topRank: Value, now: () => Value): void {
  const risen = code.scalar('laneBits', code.vector('greater', topRank, code.load(TOP_RANK)));
  code.store(TOP_RANK, topRank);
  code.loop((leaveIf) => {
    leaveIf(code.scalar('isZero', risen));
    const lane = code.scalar('lowestBit', risen);
    const entry = code.scalar('add', code.scalar('multiply', lane, code.whole(RANKS)), code.loadByte(TOP_RANK, lane));
    code.storeFloat(REACHED, now(), code.scalar('multiply', entry, code.whole(8)));
    code.assign(risen, code.scalar('and', risen, code.scalar('subtract', risen, code.whole(1))));
  });
}
