// People often give up when they see that a game is lost. Taken as a mere stop, that would make them look much stronger.
import { playerOn } from '../../2048/bots/create-bot.js';
import { enoughRoom } from '../../2048/bots/risk.js';
import { nameOfAudience } from '../../2048/bots/spelled.js';
import type { Player } from '../../2048/bots/strategy.js';
import { checkBot } from '../../2048/bots/table.js';
import { createField, type Field, isStuck, isWonOn } from '../../2048/engine/field.js';
import { Game } from '../../2048/playout/game.js';
import { isOutOfMoves } from '../../2048/rules/ending.js';
import type { Rules } from '../../2048/rules/rules.js';
import { type Random, streamRandom } from '../../core/random.js';
import { habitsOf } from './coefficients.js';
import type { Part } from './people.js';
import { type Ending, turnsOf } from './playtests.js';

const MOST_MOVES = 50;

/**
 * Lets the player that the moves describe go on with each game that stopped in trouble. Those that it loses before it
 * has room are finished.
 */
export function* playOn({ games, coefficients }: Part, rules: Rules, seed: number): Generator<void, void> {
  const stopped = games.filter(({ ending }) => ending?.isInTrouble);
  if (stopped.length === 0) return;
  const field = createField(rules);
  const player = playerOn(field, checkBot(nameOfAudience([{ ...habitsOf(coefficients), share: 1 }])));
  for (const { game, ending, number } of stopped) {
    for (const _ of turnsOf(game, field));
    if (losesSoon(field, game.moves.length, player, streamRandom(seed, number))) {
      const score = field.score() + (game.startScore ?? 0);
      Object.assign(ending as Ending, { score, isFinished: true });
    }
    yield;
  }
}

function losesSoon(field: Field, before: number, player: Player, random: Random): boolean {
  const { rules } = field;
  const top = field.topRank();
  const game = new Game(field);
  game.moves = before;
  while (game.moves < before + MOST_MOVES) {
    game.play(player(random, game.moves), random);
    if (field.topRank() > top || isWonOn(field) || field.emptyCells() >= enoughRoom(rules)) return false;
    if (isStuck(field) || isOutOfMoves(game, rules)) return true;
  }
  return false;
}
