import type { Random } from '../../core/random.js';
import type { State } from '../rules.js';
import { type Player, Simulation } from './simulation.js';

/** Games between two yields: a few milliseconds on the usual field. */
const GAMES_IN_SLICE = 100;

/** One player's games on one board. They tell its clear rate with the board's tank, and with every smaller one. */
export class Trial {
  games = 0;
  private readonly simulation: Simulation;
  /** For each tank, how many games needed exactly that many drops. */
  private readonly needs: number[] = [];

  constructor(
    private readonly state: State,
    private readonly player: Player,
    private readonly random: Random,
  ) {
    this.simulation = new Simulation(state);
  }

  /** Plays on until there are `games` in all. */
  *playUpTo(games: number): Generator<unknown, void> {
    while (this.games < games) yield this.playSlice(Math.min(games, this.games + GAMES_IN_SLICE));
  }

  cleared(tank: number): number {
    return this.needs.slice(0, tank + 1).reduce((sum, games) => sum + games, 0);
  }

  rate(tank: number): number {
    return this.cleared(tank) / this.games;
  }

  /**
   * By how many standard deviations a tank exceeds what the games needed. Unlike a rate, it still tells boards apart
   * where a player clears nearly always or nearly never. A game that ran dry counts as needing one drop more than it had.
   */
  ease(tank: number): number {
    const most = this.state.tank;
    const sumOf = (value: (need: number) => number): number =>
      this.needs.reduce(
        (sum, games, need) => sum + games * value(need),
        (this.games - this.cleared(most)) * value(most + 1),
      );
    const mean = sumOf((need) => need) / this.games;
    const variance = sumOf((need) => (need - mean) * (need - mean)) / this.games;
    // The half drops stand for the steps between whole tanks. IEEE 754 fixes every bit of a square root.
    return (tank + 0.5 - mean) / Math.sqrt(variance + 0.5);
  }

  private playSlice(games: number): void {
    const { simulation, player, random, needs } = this;
    for (; this.games < games; this.games++) {
      const need = simulation.play(player, random);
      if (need !== Number.POSITIVE_INFINITY) needs[need] = (needs[need] ?? 0) + 1;
    }
  }
}
