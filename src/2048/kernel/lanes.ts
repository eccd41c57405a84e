import { instantiator } from '../../core/kernel/instantiate.js';
import { nextWord, scaled, startStream } from '../../core/random.js';
import { bestScoringMoves } from '../bots/move-sets.js';
import { tileFor } from '../odds.js';
import { Ending, type GameRange, Outcome, type Playout } from '../playout.js';
import { rankOf, tileOf } from '../tiles.js';
import { type LaneKernel, writeLaneKernel } from './lane-kernel.js';
import * as layout from './lane-layout.js';
import { LANES, type LaneSettings, RANKS } from './lane-layout.js';

/** A slice of this many steps takes a few milliseconds. */
const STEPS_PER_SLICE = 4096;
/** What the merges that made a tile from 2s scored: v (log2 v - 1). */
const WORTH = /* @__PURE__ */ Float64Array.from({ length: RANKS }, (_, rank) => tileOf(rank) * Math.max(0, rank - 1));

/** Whether the lane kernel can play these settings, and is the quicker way to. */
export function fitsLanes({ rows, columns, odds }: Pick<LaneSettings, 'rows' | 'columns' | 'odds'>): boolean {
  // Cells are counted in signed bytes, a line costs its length squared, and scores must stay exact in doubles.
  return rows * columns <= 128 && Math.max(rows, columns) <= 16 && odds.every(({ tile }) => tile <= 65536);
}

/** Plays 16 games at once in the lane kernel, and refills each lane as its game ends. */
export class Lanes implements Playout {
  private readonly kernel: LaneKernel;
  private readonly bytes: Uint8Array;
  private readonly words: Int32Array;
  private readonly reached: Float64Array;
  private readonly cellCount: number;
  /** The steps made so far. It never runs back, so a time in `reached` from an earlier game is known by its age. */
  private clock = 0;
  private activeLanes = 0;
  private readonly games = new Float64Array(LANES);
  private readonly startedAt = new Float64Array(LANES);
  private readonly startingRank = new Uint8Array(LANES);
  /** The score is the worth of the tiles on the field, less that of the tiles which were placed. */
  private readonly placedWorth = new Float64Array(LANES);
  private readonly random = new Int32Array(4);
  private readonly outcome = new Outcome();

  constructor(private readonly settings: LaneSettings & { startTiles: number; maxMoves: number }) {
    this.kernel = instantiator<LaneKernel>(writeLaneKernel(settings))();
    const { buffer } = this.kernel.memory;
    this.bytes = new Uint8Array(buffer);
    this.words = new Int32Array(buffer);
    this.reached = new Float64Array(buffer, layout.REACHED, LANES * RANKS);
    this.cellCount = settings.rows * settings.columns;
  }

  *play(range: GameRange, onGame: (outcome: Outcome) => void): Generator<number, void> {
    const queue = { ...range };
    for (let lane = 0; lane < LANES; lane++) this.refill(lane, queue);
    while (this.activeLanes > 0) yield this.playSlice(queue, onGame);
  }

  /** Returns about how many moves it played. */
  private playSlice(queue: GameRange, onGame: (outcome: Outcome) => void): number {
    const { bytes, startedAt, settings } = this;
    let sliceEnd = this.clock + Math.min(STEPS_PER_SLICE, settings.maxMoves);
    for (let lane = 0; lane < LANES; lane++) {
      if (bytes[layout.ACTIVE + lane]) sliceEnd = Math.min(sliceEnd, startedAt[lane] + settings.maxMoves);
    }
    let moves = 0;
    let stopped = 0;
    do {
      const steps = this.kernel.run(sliceEnd - this.clock, this.clock);
      this.clock += steps;
      moves += steps * this.activeLanes;
      stopped = this.words[layout.STOPPED / 4];
      for (let rest = stopped; rest !== 0; rest &= rest - 1) this.attend(31 - Math.clz32(rest & -rest), queue, onGame);
    } while (stopped !== 0 && this.activeLanes > 0);

    for (let lane = 0; lane < LANES; lane++) {
      if (!bytes[layout.ACTIVE + lane]) continue;
      this.bookSpawns(lane);
      if (this.clock - startedAt[lane] < settings.maxMoves) continue;
      onGame(this.outcomeOf(lane, Ending.capped));
      this.refill(lane, queue);
    }
    return moves;
  }

  /** Serves a lane that stopped the kernel. */
  private attend(lane: number, queue: GameRange, onGame: (outcome: Outcome) => void): void {
    const { bytes, settings } = this;
    const legal = bytes[layout.LEGAL + lane];
    const isWon = bytes[layout.TOP_RANK + lane] >= settings.goalRank;
    if (isWon || legal === 0) {
      onGame(this.outcomeOf(lane, isWon ? Ending.won : Ending.lost));
      this.refill(lane, queue);
      return;
    }
    const { rows, columns } = settings;
    const across = this.points(lane, rows, columns, columns, 1);
    bytes[layout.SETTLED + lane] = bestScoringMoves(legal, across, this.points(lane, columns, rows, 1, columns));
  }

  private refill(lane: number, queue: GameRange): void {
    const { bytes, words, random, cellCount } = this;
    const { odds, startTiles } = this.settings;
    const hasGame = queue.count > 0;
    this.activeLanes += Number(hasGame) - Number(bytes[layout.ACTIVE + lane] !== 0);
    bytes[layout.ACTIVE + lane] = hasGame ? 0xff : 0;
    if (!hasGame) return;
    queue.count--;
    this.games[lane] = queue.first++;
    startStream(random, queue.seed, this.games[lane]);

    const origin = layout.CELLS + lane;
    for (let cell = 0; cell < cellCount; cell++) bytes[origin + LANES * cell] = 0;
    let topRank = 0;
    let worth = 0;
    for (let placed = 0; placed < startTiles; placed++) {
      let address = origin;
      for (
        let toPass = scaled(nextWord(random), cellCount - placed);
        toPass > 0 || bytes[address] !== 0;
        address += LANES
      ) {
        if (bytes[address] === 0) toPass--;
      }
      const rank = rankOf(tileFor(odds, nextWord(random)));
      bytes[address] = rank;
      topRank = Math.max(topRank, rank);
      worth += WORTH[rank];
    }
    for (let part = 0; part < 4; part++) words[layout.RANDOM / 4 + LANES * part + lane] = random[part];
    for (let kind = 1; kind < odds.length; kind++) words[layout.SPAWNED / 4 + LANES * (kind - 1) + lane] = 0;
    bytes[layout.SETTLED + lane] = 0;
    bytes[layout.TOP_RANK + lane] = topRank;
    this.startingRank[lane] = topRank;
    this.placedWorth[lane] = worth;
    this.startedAt[lane] = this.clock;
  }

  /** Empties the kernel's counters into `placedWorth`, which also keeps them from overflowing. */
  private bookSpawns(lane: number): void {
    const { odds } = this.settings;
    for (let kind = 1; kind < odds.length; kind++) {
      const counter = layout.SPAWNED / 4 + LANES * (kind - 1) + lane;
      this.placedWorth[lane] +=
        this.words[counter] * (WORTH[rankOf(odds[kind].tile)] - WORTH[rankOf(odds[kind - 1].tile)]);
      this.words[counter] = 0;
    }
  }

  private outcomeOf(lane: number, ending: Ending): Outcome {
    const { bytes, outcome, reached } = this;
    const startedAt = this.startedAt[lane];
    const moves = this.clock - startedAt;
    this.bookSpawns(lane);
    let score = -this.placedWorth[lane] - moves * WORTH[rankOf(this.settings.odds[0].tile)];
    for (let cell = 0; cell < this.cellCount; cell++) score += WORTH[bytes[layout.CELLS + LANES * cell + lane]];

    const topRank = bytes[layout.TOP_RANK + lane];
    let movesTo = 0;
    for (let rank = topRank; rank > 0; rank--) {
      // A large new tile can skip ranks, which are then reached along with it.
      if (rank <= this.startingRank[lane]) movesTo = 0;
      else if (reached[RANKS * lane + rank] > startedAt) movesTo = reached[RANKS * lane + rank] - startedAt;
      outcome.movesToRank[rank] = movesTo;
    }
    return outcome.set(this.games[lane], ending, score, moves, topRank);
  }

  /** The exact points of a move along one axis. The steps are in cells. */
  private points(lane: number, lines: number, length: number, lineStep: number, placeStep: number): number {
    let points = 0;
    for (let line = 0; line < lines; line++) {
      for (let place = 0, mergeable = 0; place < length; place++) {
        const rank = this.bytes[layout.CELLS + LANES * (line * lineStep + place * placeStep) + lane];
        if (rank === 0) continue;
        if (rank === mergeable) points += tileOf(rank + 1);
        mergeable = rank === mergeable ? 0 : rank;
      }
    }
    return points;
  }
}
