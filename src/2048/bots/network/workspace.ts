import instantiate from 'kernel:network';
import type { Network } from './network.js';
import { featuresOf } from './tuples.js';

/** Starts a kernel on this thread's part of the shared memory, and returns it with that part's address. */
export function openWorkspace(network: Network): { kernel: ReturnType<typeof instantiate>; address: number } {
  const { rules, memory, workspaces, workspace } = network;
  const address = workspaces.first + workspaces.bytes * workspace;
  const kernel = instantiate({ env: { memory } });
  const features = featuresOf(rules.size, network).length;
  kernel.configure(address, rules.size.rows, rules.size.columns, features, network.weightBytes);
  return { kernel, address };
}
