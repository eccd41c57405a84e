// AssemblyScript. All its data is in the network's shared memory, so it must have no static data and no heap.
export { startGames } from './games.as';
export { learnRound } from './learning.as';
export { configure, rate, slide, spread } from './rating.as';
