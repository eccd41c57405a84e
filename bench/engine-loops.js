// Plays games to 2048 on one engine for about a second, and prints its rate: node engine-loops.js ENGINE SIZE BOT
import { importSource } from '../scripts/import-source.js';

const parts = await importSource(`
  export { GeneralField } from './src/2048/engine/general/general-field.ts';
  export { LanePlayout } from './src/2048/engine/lanes/lanes.ts';
  export { MiddlePlayout } from './src/2048/engine/middle/middle.ts';
  export { PackedField } from './src/2048/engine/packed/packed-field.ts';
  export { PeoplePlayout } from './src/2048/playout/people/people.ts';
  export { SinglePlayout } from './src/2048/playout/single.ts';
  export { checkRow } from './src/study/games/setup.ts';`);

const ENGINES = {
  general: (rules, bot) => new parts.SinglePlayout(rules, bot, new parts.GeneralField(rules)),
  // A rule that nothing knows keeps every tuned path out, those of the bots included.
  untuned: (rules, bot) => new parts.SinglePlayout({ ...rules, unknown: true }, bot),
  packed: (rules, bot) => new parts.SinglePlayout(rules, bot, new parts.PackedField(rules)),
  lanes: (rules, bot) => new parts.LanePlayout(rules, bot),
  people: (rules, bot) => new parts.PeoplePlayout(rules, bot),
  middle: (rules, bot) => new parts.MiddlePlayout(rules, bot),
};

const [engine, size, name] = process.argv.slice(2);
const { rules, bot } = parts.checkRow({ size }, name);
const playout = ENGINES[engine](rules, bot);
const started = performance.now();
let moves = 0;
for (const outcomes of playout.play({ seed: 1, first: 0, count: 1e9 })) {
  moves += outcomes.moves;
  if (performance.now() - started > 1000) break;
}
console.log(JSON.stringify({ movesPerSecond: (1000 * moves) / (performance.now() - started) }));
