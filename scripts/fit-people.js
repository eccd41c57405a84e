// Writes src/2048/bots/people/calibration.ts: the style of recorded people, and each style's scores by skill.
//
//     npm run build && node scripts/fit-people.js FOLDER && npm run format
//
// FOLDER holds 4x4 sessions named SOURCE-*.in. It takes about five minutes. New figures change the games of every seed,
// so ENGINE must go up with them.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { kernelImports } from './kernels.js';

const TARGET = 'src/2048/bots/people/calibration.ts';
/** Closest where the score bends most. */
const SKILLS = [
  0.2, 0.3, 0.4, 0.5, 0.6, 0.75, 0.9, 1.1, 1.35, 1.7, 2.2, 3, 4.5, 8, 8.4, 8.8, 9.3, 9.9, 10.6, 11.4, 12.4, 14, 20,
];
/** A mean is then known to about 1%. */
const BUDGET = { games: 3000, moves: 3_000_000 };
const SEED = 1_000_000;
const CREDIT = `// Written by scripts/fit-people.js. The style is fitted to games that people played and published on GitHub, in
// jongsh/2048-RL, antoineauger/2048AI, SimonMcCallum/2048-AI-scoring and hallabois/OispaHallaLB.`;

const [folder] = process.argv.slice(2);
if (!folder) {
  console.error('usage: node scripts/fit-people.js FOLDER');
  process.exit(2);
}

// The parts of `fit` are no exports of the package, so this bundles them.
const { outputFiles } = await build({
  stdin: {
    contents: `export * from './src/study/fit/choices.ts';
      export * from './src/study/fit/playtests.ts';
      export * from './src/study/fit/style.ts';
      export * from './src/study/fit/trials.ts';
      export * from './src/2048/bots/people/style.ts';
      export * from './src/2048/bots/people/styles.ts';
      export { checkSettings } from './src/2048/settings.ts';
      export { runPaced } from './src/core/pacing.ts';
      export { createShardPlayer, parseSession } from './src/entries/2048.ts';`,
    resolveDir: '.',
  },
  bundle: true,
  format: 'esm',
  platform: 'node',
  write: false,
  plugins: [kernelImports],
});
const lab = await import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString('base64')}`);
const finish = (steps) => lab.runPaced(steps, () => {});

/** Each source's games, under the odds seen in them. */
async function readSources() {
  const files = readdirSync(folder).filter((file) => file.endsWith('.in'));
  const sources = [];
  for (const name of new Set(files.sort().map((file) => file.split('-')[0]))) {
    const games = files
      .filter((file) => file.split('-')[0] === name)
      .map((file) => ({ ...lab.parseSession(readFileSync(join(folder, file))), name: file }));
    const rules = lab.rulesOf(games, {});
    sources.push({ name, games, rules, choices: await finish(lab.choicesOf(games, rules)) });
  }
  return sources;
}

/** A source counts as the square root of its choices, so that the one who played most does not decide alone. */
function styleOfPeople(sources, isLeftOut = () => false) {
  const evidence = sources
    .map(({ games, choices }) => choices.filter((_, at) => !isLeftOut(games[at])).flat())
    .filter(({ length }) => length > 0)
    .map((choices) => ({ choices, weight: Math.sqrt(1000 / choices.length) }));
  return finish(lab.fitStyle(evidence, { style: lab.styleOf(lab.FEATURES.map(() => 0)), deviation: 1 }));
}

async function ladderOf(style, trials) {
  const classic = lab.checkSettings({}, ['size', 'spawn', 'startTiles', 'newTiles']);
  const ladder = [];
  for (const skill of SKILLS) {
    const { mean } = await trials.play({ style, skill }, classic);
    ladder.push([skill, Math.round(mean)]);
    if (mean >= lab.MAX_SCORE && ladder[0][1] < lab.MIN_SCORE) return ladder;
  }
  throw new Error(`these scores do not span those of human:SCORE: ${JSON.stringify(ladder)}`);
}

const sources = await readSources();
const recorded = await styleOfPeople(sources);
const trials = new lab.Trials(SEED, BUDGET, { capacity: 1, play: lab.createShardPlayer() });
const ladders = {};
for (const [name, style] of Object.entries({ ...lab.STYLES, recorded })) {
  ladders[name] = await ladderOf(style, trials);
  console.log(name, JSON.stringify(ladders[name]));
}
writeFileSync(
  TARGET,
  `${CREDIT}

export const RECORDED_STYLE = ${JSON.stringify(recorded, null, 2)};

/** For each style, some skills and the mean final score of each on the classic game. */
export const LADDERS = ${JSON.stringify(
    Object.fromEntries(
      Object.entries(ladders).map(([name, ladder]) => [
        name,
        { skills: ladder.map(([skill]) => skill), scores: ladder.map(([, score]) => score) },
      ]),
    ),
  )};
`,
);
