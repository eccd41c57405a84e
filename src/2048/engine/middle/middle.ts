import instantiate from 'kernel:middle';
import { takeMemory } from '../../../core/kernel.js';
import { endingOf, movesLeft } from '../../rules/ending.js';
import { largestTile } from '../../rules/odds.js';
import { BASIC_RULES, type Rules, usesOnly } from '../../rules/rules.js';
import { BATCH_GAMES } from '../offsets.js';
import { type GameRange, Outcomes, type Playout } from '../outcomes.js';
import type { KernelBot, SimpleBot } from '../simple-bot.js';
import { MAX_LOOSE_TILES, MAX_SIDE } from './offsets.js';

/** The moves between two yields. They take a few milliseconds, or a few dozen on a crowded field. */
const SLICE_MOVES = 20_000;

export function fitsMiddle(rules: Rules, bot: KernelBot): boolean {
  const { size, startTiles, newTiles, spawn } = rules;
  if (!bot.simple || !usesOnly(rules, [...BASIC_RULES, 'moveLimit'])) return false;
  const fitsBits = Math.max(size.rows, size.columns) <= MAX_SIDE && Math.max(startTiles, newTiles) <= MAX_LOOSE_TILES;
  // With larger tiles a score could outgrow a double.
  return fitsBits && largestTile(spawn) <= 65536;
}

/** Plays one game at a time inside a kernel, on fields where lanes are slower. `fitsMiddle` must hold. */
export class MiddlePlayout implements Playout {
  private readonly kernel = instantiate({ env: { memory: takeMemory() } });
  private readonly outcomes = new Outcomes();

  constructor(
    private readonly rules: Rules,
    bot: KernelBot,
  ) {
    const { byPoints, favoured } = bot.simple as SimpleBot;
    this.kernel.configure(rules.newTiles, byPoints, bot.mistakeThreshold);
    for (let moves = 0; moves < 16; moves++) this.kernel.favour(moves, favoured(moves));
    for (const { tile, threshold } of rules.spawn) this.kernel.addSpawn(rules.merge.rankOf(tile), threshold);
  }

  *play({ seed, first, count }: GameRange): Generator<Outcomes, void> {
    const { kernel, outcomes, rules } = this;
    const game = {
      moves: 0,
      score: kernel.score,
      isStuck: kernel.isLost,
      topTile: () => rules.merge.tileOf(kernel.topRank()),
    };
    outcomes.clear();
    for (let number = first; number < first + count; number++) {
      kernel.start(seed, number, rules.size.rows, rules.size.columns, rules.startTiles);
      game.moves = 0;
      for (let topRank = 0, ending: number | undefined; ending === undefined; ) {
        while (topRank < kernel.topRank()) outcomes.addRank(++topRank, game.moves);
        ending = endingOf(game, rules);
        if (ending === undefined) {
          const moves = kernel.play(Math.min(SLICE_MOVES, rules.maxMoves - game.moves, movesLeft(game.moves, rules)));
          game.moves += moves;
          outcomes.moves += moves;
        } else outcomes.addGame(kernel.score(), game.moves, topRank, ending, number);
        if (outcomes.moves < SLICE_MOVES && outcomes.games < BATCH_GAMES) continue;
        yield outcomes;
        outcomes.clear();
      }
    }
    yield outcomes;
  }
}
