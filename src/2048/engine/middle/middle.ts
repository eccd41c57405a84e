import instantiate from 'kernel:middle';
import { takeMemory } from '../../../core/kernel.js';
import { endingOf, type GameState, movesLeft } from '../../rules/ending.js';
import { largestTile } from '../../rules/odds.js';
import { BASIC_RULES, type Rules, usesOnly } from '../../rules/rules.js';
import { BATCH_GAMES } from '../offsets.js';
import { type GameRange, Outcomes, type Playout } from '../outcomes.js';
import type { KernelBot, SimpleBot } from '../simple-bot.js';
import { GAMES, MAX_LOOSE_TILES, MAX_SIDE } from './offsets.js';

/** The moves between two yields. They take a few milliseconds, or a few dozen on a crowded field. */
const SLICE_MOVES = 20_000;
const ALL_LANES = 2 ** GAMES - 1;

export function fitsMiddle(rules: Rules, bot: KernelBot): boolean {
  const { size, startTiles, newTiles, spawn } = rules;
  if (!bot.simple || !usesOnly(rules, [...BASIC_RULES, 'moveLimit'])) return false;
  const fitsBits = Math.max(size.rows, size.columns) <= MAX_SIDE && Math.max(startTiles, newTiles) <= MAX_LOOSE_TILES;
  // With larger tiles a score could outgrow a double.
  return fitsBits && largestTile(spawn) <= 65536;
}

/** A game in one of the kernel's lanes. */
interface Game extends GameState {
  number: number;
  moves: number;
  /** The highest rank that is among the outcomes. */
  topRank: number;
}

/** Plays eight games at a time inside a kernel, on fields where the lanes are slower. `fitsMiddle` must hold. */
export class MiddlePlayout implements Playout {
  private readonly kernel = instantiate({ env: { memory: takeMemory() } });
  private readonly outcomes = new Outcomes();
  private readonly games: Game[];
  /** The cap or the move limit, whichever comes first. */
  private readonly mostMoves: number;

  constructor(
    private readonly rules: Rules,
    bot: KernelBot,
  ) {
    const { kernel } = this;
    const { byPoints, favoured } = bot.simple as SimpleBot;
    kernel.setSize(rules.size.rows, rules.size.columns);
    kernel.configure(rules.newTiles, byPoints, bot.mistakeThreshold);
    for (let moves = 0; moves < 16; moves++) kernel.favour(moves, favoured(moves));
    for (const { tile, threshold } of rules.spawn) kernel.addSpawn(rules.merge.rankOf(tile), threshold);
    this.mostMoves = Math.min(rules.maxMoves, movesLeft(0, rules));
    this.games = Array.from({ length: GAMES }, (_, lane) => ({
      number: 0,
      moves: 0,
      topRank: 0,
      score: () => kernel.score(lane),
      isStuck: () => kernel.isLost(lane),
      topTile: () => rules.merge.tileOf(kernel.topRank(lane)),
    }));
  }

  *play({ seed, first, count }: GameRange): Generator<Outcomes, void> {
    const { kernel, outcomes, games } = this;
    let playing = 0;
    outcomes.clear();
    for (let next = first; playing !== 0 || next < first + count; ) {
      if (playing === ALL_LANES || next === first + count) playing = this.advance(playing);
      else {
        const lane = 31 - Math.clz32(ALL_LANES ^ playing);
        Object.assign(games[lane], { number: next, moves: 0, topRank: 0 });
        kernel.start(lane, seed, next++, this.rules.startTiles);
        if (!this.takeStock(lane)) playing |= 1 << lane;
      }
      // The games in flight have added ranks too, and may all end at once.
      if (outcomes.moves < SLICE_MOVES && outcomes.games < BATCH_GAMES - 2 * GAMES) continue;
      yield outcomes;
      outcomes.clear();
    }
    yield outcomes;
  }

  /** Plays until something happens in one of these lanes. Returns those whose games go on. */
  private advance(playing: number): number {
    const { kernel, games, mostMoves } = this;
    let most = SLICE_MOVES / GAMES;
    for (let lane = 0; lane < GAMES; lane++)
      if (playing & (1 << lane)) most = Math.min(most, mostMoves - games[lane].moves);
    const moves = kernel.play(playing, most);
    const stopped = kernel.stoppedGames();
    for (let lane = 0; lane < GAMES; lane++) {
      if ((playing & (1 << lane)) === 0) continue;
      games[lane].moves += moves;
      this.outcomes.moves += moves;
      const mayHaveEnded = (stopped & (1 << lane)) !== 0 || games[lane].moves === mostMoves;
      if (mayHaveEnded && this.takeStock(lane)) playing ^= 1 << lane;
    }
    return playing;
  }

  /** True if the lane's game has ended, and is now among the outcomes. */
  private takeStock(lane: number): boolean {
    const { kernel, outcomes } = this;
    const game = this.games[lane];
    while (game.topRank < kernel.topRank(lane)) outcomes.addRank(++game.topRank, game.moves);
    const ending = endingOf(game, this.rules);
    if (ending !== undefined) outcomes.addGame(game.score(), game.moves, game.topRank, ending, game.number);
    return ending !== undefined;
  }
}
