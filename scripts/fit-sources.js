// Writes src/2048/bots/people/source-styles.ts: a style for each source of people's games, and its scores by skill.
//
//     npm run build && node scripts/fit-sources.js FOLDER && npm run format
//
// FOLDER holds sessions named SOURCE-*.in, and in small-fields/ one recording for each further source. It takes about
// two minutes. New figures change every design's band.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { ladderOf, ofSource, parts, readGames, sourcesOf, styleOfSource } from './people.js';

const TARGET = 'src/2048/bots/people/source-styles.ts';
const SKILLS = [0.15, 0.3, 0.45, 0.6, 0.8, 1.1, 1.5, 2.2, 4, 8, 8.5, 9.2, 10.2, 11.6, 14, 20];
/** A mean is then known to 2% or 3%. */
const BUDGET = { games: 1000, moves: 600_000 };
const CREDIT = `// Written by scripts/fit-sources.js. Each style is fitted to the games of one source on GitHub: antoineauger/2048AI,
// jongsh/2048-RL, SimonMcCallum/2048-AI-scoring, hallabois/OispaHallaLB, game-difficulty/2048EndgameTablebase (2x4) and
// Baactiba/LiveAnalyzer (3x3).`;

const [folder] = process.argv.slice(2);
if (!folder) {
  console.error('usage: node scripts/fit-sources.js FOLDER');
  process.exit(2);
}

const games = await readGames(folder);
const sources = sourcesOf(games).map((source) => [source, ofSource(games, source)]);
const smallFields = join(folder, 'small-fields');
for (const name of readdirSync(smallFields).sort())
  sources.push([parse(name).name, [{ ...parts.parseSession(readFileSync(join(smallFields, name))), name }]]);

const [styles, ladders] = [{}, {}];
for (const [source, sessions] of sources) {
  styles[source] = await styleOfSource(sessions);
  ladders[source] = await ladderOf(styles[source], SKILLS, BUDGET);
  console.log(`${source}: ${ladders[source].scores.join(' ')}`);
}
writeFileSync(
  TARGET,
  `${CREDIT}

export const SOURCE_STYLES = ${JSON.stringify(styles, null, 2)};

/** For each style, some skills and the mean final score of each on the classic game. */
export const SOURCE_LADDERS = ${JSON.stringify(ladders)};
`,
);
