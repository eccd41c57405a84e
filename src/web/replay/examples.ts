import { legalMoves, makeSession, Playthrough } from '../../entries/2048.js';
import { campaignLevel, makeCases } from '../../entries/drops.js';

/** A whole game by a player who keeps to the lower left corner. */
export function exampleSession(): string {
  let game = Playthrough.start({ seed: 1 });
  while (!game.lost) {
    const legal = legalMoves(game.position);
    const key = (['D', 'L', 'R'] as const).find((liked) => legal.includes(liked)) ?? 'U';
    game = game.play(key)?.game as Playthrough;
  }
  return makeSession(game.session());
}

/** A first level, clicked along its diagonal. */
export function exampleCase(): string {
  const state = campaignLevel({ seed: 1, rules: 'judge', size: 6, burst: 5, tank: 10 }, 1);
  return makeCases([{ ...state, clicks: state.board.map((_, at) => ({ row: at, column: at })) }]);
}
