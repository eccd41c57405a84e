import instantiate from 'kernel:network';
import { rankOf } from '../../tiles.js';
import type { Network } from './network.js';
import { featuresOf } from './tuples.js';

/** A kernel, and the address of the part of the memory that it alone works in. */
export interface Seat {
  kernel: ReturnType<typeof instantiate>;
  address: number;
}

export function takeSeat(network: Network): Seat {
  const { rules, memory, seats, seat } = network;
  const address = seats.first + seats.bytes * seat;
  const kernel = instantiate({ env: { memory } });
  const features = featuresOf(rules.size, network).length;
  kernel.sit(address, rules.size.rows, rules.size.columns, features, rankOf(rules.spawn[0].tile));
  return { kernel, address };
}
