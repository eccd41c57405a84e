import { streamRandom } from '../../core/random.js';
import { RiskPlayer, type Start } from '../bots/risk.js';
import { BATCH_GAMES } from '../engine/offsets.js';
import { type GameRange, Outcomes, type Playout } from '../engine/outcomes.js';
import { CAPPED, LOST } from '../rules/offsets.js';
import type { Rules } from '../rules/rules.js';

export interface Starts {
  /** Each has `gamesEach` games in turn, counted from game 0. The list begins with the one of the range's first game. */
  list: Start[];
  gamesEach: number;
  /** A game is capped as soon as it has so many empty cells. */
  enoughRoom?: number;
}

const SLICE_MOVES = 100;

/** Plays the games that measure risk. Each begins with a given move on a given field, and ends lost or capped. */
export class PlayoutFromStarts implements Playout {
  private readonly player: RiskPlayer;
  private readonly outcomes = new Outcomes();

  constructor(rules: Rules) {
    this.player = new RiskPlayer(rules);
  }

  *play({ seed, first, count, starts }: GameRange & { starts: Starts }): Generator<Outcomes, void> {
    const { player, outcomes } = this;
    const { list, gamesEach, enoughRoom } = starts;
    const typed = list.map((start) => ({ ...start, ranks: Uint8Array.from(start.ranks) }));
    outcomes.clear();
    for (let number = first; number < first + count; number++) {
      const at = Math.floor(number / gamesEach) - Math.floor(first / gamesEach);
      const isLost = player.losesAfter(typed[at], streamRandom(seed, number), enoughRoom);
      outcomes.addGame(player.field.score(), player.moves, player.field.topRank(), isLost ? LOST : CAPPED, number);
      outcomes.moves += player.moves;
      if (outcomes.moves < SLICE_MOVES && outcomes.games < BATCH_GAMES) continue;
      yield outcomes;
      outcomes.clear();
    }
    yield outcomes;
  }
}
