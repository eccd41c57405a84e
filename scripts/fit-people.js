// Writes src/2048/bots/people/calibration.ts: the style of recorded people, and each style's scores by skill.
//
//     npm run build && node scripts/fit-people.js FOLDER && npm run format
//
// FOLDER holds 4x4 sessions named SOURCE-*.in. It takes about ten minutes. New figures change the games of every seed,
// so ENGINE must go up with them.
import { writeFileSync } from 'node:fs';
import { ladderOf, parts, readGames, styleOfPeople } from './people.js';

const TARGET = 'src/2048/bots/people/calibration.ts';
/** Closest where the score bends most. */
const SKILLS = [
  0.2, 0.3, 0.4, 0.5, 0.6, 0.75, 0.9, 1.1, 1.35, 1.7, 2.2, 3, 4.5, 8, 8.4, 8.8, 9.3, 9.9, 10.6, 11.4, 12.4, 14, 20,
];
/** A mean is then known to about 1%. */
const BUDGET = { games: 3000, moves: 3_000_000 };
const CREDIT = `// Written by scripts/fit-people.js. The style is fitted to games that people played and published on GitHub, in
// jongsh/2048-RL, antoineauger/2048AI, SimonMcCallum/2048-AI-scoring and hallabois/OispaHallaLB.`;

const [folder] = process.argv.slice(2);
if (!folder) {
  console.error('usage: node scripts/fit-people.js FOLDER');
  process.exit(2);
}

const recorded = await styleOfPeople(await readGames(folder));
const ladders = {};
for (const [name, style] of Object.entries({ recorded, ...parts.MADE_UP_STYLES })) {
  ladders[name] = await ladderOf(style, SKILLS, BUDGET);
  console.log(`${name}: ${ladders[name].scores.join(' ')}`);
}
writeFileSync(
  TARGET,
  `${CREDIT}

export const RECORDED_STYLE = ${JSON.stringify(recorded, null, 2)};

/** For each style, some skills and the mean final score of each on the classic game. */
export const LADDERS = ${JSON.stringify(ladders)};
`,
);
