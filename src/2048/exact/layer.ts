import instantiate from 'kernel:layer';
import type { Rank } from '../rules/merge.js';
import type { Size } from '../rules/size.js';
import { writeShuffles } from './shuffles.js';

/** The fields that games can reach with one tile sum, up to symmetry. */
export interface Layer {
  sum: number;
  /** How many fields there are before a move. */
  states: number;
  /** The keys of the fields that wait for a new tile. */
  afterstates: BigUint64Array;
  /** The total of the afterstates' empty cells. */
  emptyCells: number;
  /** What each afterstate is worth. It is allocated when the first layer above this one is valued. */
  values?: Float64Array;
}

/** A lower layer, and the new tile that leads up from it. */
export interface Source {
  layer: Layer;
  rank: Rank;
  chance: number;
}

/** Works on one layer at a time, so the kernel's tables stay in the processor's cache. */
export class LayerSolver {
  private readonly kernel = instantiate();

  /** `goal` is a rank, or 0 to play for score. */
  constructor(size: Size, goal: Rank, newTiles: number) {
    const address = this.kernel.create(size.rows * size.columns, goal, newTiles);
    writeShuffles(new Uint8Array(this.kernel.memory.buffer, address), size);
  }

  /** Finds the layer that `sources` lead to. */
  explore(sum: number, sources: Source[]): Layer {
    const { kernel } = this;
    const mostStates = emptyCellsIn(sources);
    kernel.startLayer(sum, mostStates, 4 * mostStates);
    for (const { layer, rank } of sources) {
      kernel.addStates(this.copyIn(layer.afterstates), layer.afterstates.length, rank);
    }
    kernel.addAfterstates();
    const found = new BigUint64Array(kernel.memory.buffer, kernel.afterstateList.value, kernel.afterstateCount.value);
    return { sum, states: kernel.stateCount.value, afterstates: found.slice(), emptyCells: kernel.countEmptyCells() };
  }

  /** Adds what a finished layer is worth to the values of its sources. */
  passValuesDown({ sum, states, afterstates, values = new Float64Array() }: Layer, sources: Source[]): void {
    const { kernel } = this;
    kernel.startLayer(sum, states + 1, afterstates.length + 1);
    kernel.setAfterstates(this.copyIn(afterstates), this.copyIn(values), afterstates.length);
    for (const { layer, rank, chance } of sources) {
      const count = layer.afterstates.length;
      layer.values ??= new Float64Array(count);
      const address = this.copyIn(layer.values);
      kernel.addValues(this.copyIn(layer.afterstates), address, count, rank, chance);
      layer.values.set(new Float64Array(kernel.memory.buffer, address, count));
    }
  }

  private copyIn({ buffer }: BigUint64Array | Float64Array): number {
    const address = this.kernel.allocate(buffer.byteLength);
    new Uint8Array(this.kernel.memory.buffer, address).set(new Uint8Array(buffer));
    return address;
  }
}

export function emptyCellsIn(sources: Source[]): number {
  return sources.reduce((total, { layer }) => total + layer.emptyCells, 0);
}
