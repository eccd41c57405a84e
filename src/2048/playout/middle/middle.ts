import instantiate from 'kernel:middle';
import { takeMemory } from '../../../core/kernel.js';
import { startStream } from '../../../core/random.js';
import type { LaneBot } from '../../bots/strategy.js';
import type { CheckedBot } from '../../bots/table.js';
import { largestTile } from '../../odds.js';
import { type Settings, usesOnly } from '../../settings.js';
import { rankOf, tileOf } from '../../tiles.js';
import { BATCH_GAMES } from '../offsets.js';
import { type GameRange, Outcomes, type Playout } from '../outcomes.js';
import { endingOf } from '../plain.js';
import { MAX_LOOSE_TILES, MAX_SIDE } from './offsets.js';

/** A few milliseconds' worth, or a few dozen on a crowded field. */
const SLICE_MOVES = 20_000;

export function fitsMiddle(settings: Settings, bot: CheckedBot): boolean {
  const { size, startTiles, newTiles, spawn } = settings;
  if (!bot.lanes || !usesOnly(settings, ['size', 'spawn', 'startTiles', 'newTiles', 'goal', 'maxMoves'])) return false;
  const fitsBits = Math.max(size.rows, size.columns) <= MAX_SIDE && Math.max(startTiles, newTiles) <= MAX_LOOSE_TILES;
  // With larger tiles a score could outgrow a double.
  return fitsBits && largestTile(spawn) <= 65536;
}

/** Plays one game at a time inside a kernel, on fields too large for lanes to pay. Only for what `fitsMiddle`. */
export class MiddlePlayout implements Playout {
  private readonly kernel = instantiate({ env: { memory: takeMemory() } });
  private readonly outcomes = new Outcomes();

  constructor(
    private readonly settings: Settings,
    bot: CheckedBot,
  ) {
    const { byPoints, favoured } = bot.lanes as LaneBot;
    this.kernel.configure(settings.newTiles, byPoints, bot.mistakeThreshold);
    for (let moves = 0; moves < 16; moves++) this.kernel.favour(moves, favoured(moves));
    for (const { tile, threshold } of settings.spawn) this.kernel.addSpawn(rankOf(tile), threshold);
  }

  *play({ seed, first, count }: GameRange): Generator<Outcomes, void> {
    const { kernel, outcomes, settings } = this;
    const game = { moves: 0, isLost: kernel.isLost, topTile: () => tileOf(kernel.topRank()) };
    const state = new Int32Array(4);
    outcomes.clear();
    for (let number = first; number < first + count; number++) {
      startStream(state, seed, number);
      kernel.seed(state[0], state[1], state[2], state[3]);
      kernel.start(settings.size.rows, settings.size.columns, settings.startTiles);
      game.moves = 0;
      for (let topRank = 0, ending: number | undefined; ending === undefined; ) {
        while (topRank < kernel.topRank()) outcomes.addRank(++topRank, game.moves);
        ending = endingOf(game, settings);
        if (ending === undefined) {
          const moves = kernel.play(Math.min(SLICE_MOVES, settings.maxMoves - game.moves));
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
