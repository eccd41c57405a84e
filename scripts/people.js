// Fits one style to a folder of people's games with the parts of `fit`, for fit-people.js and the benchmark.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { importSource } from './import-source.js';

export const parts = await importSource(`export * from './src/study/fit/choices.ts';
      export * from './src/study/fit/playtests.ts';
      export * from './src/study/fit/style.ts';
      export * from './src/study/fit/trials.ts';
      export * from './src/2048/bots/people/style.ts';
      export * from './src/2048/bots/people/styles.ts';
      export { CLASSIC } from './src/2048/rules/rules.ts';
      export { runPaced } from './src/core/pacing.ts';
      export { freshGames } from './src/study/games/dispatcher.ts';
      export { localRunner } from './src/study/games/shard.ts';
      export { parseSession } from './src/entries/2048.ts';`);

const finish = (steps) => parts.runPaced(steps, () => {});
const NO_STYLE = { style: parts.styleOf(parts.FEATURES.map(() => 0)), deviation: 1 };

/** The sessions SOURCE-*.in, each with its choices and the rules that its source's games show. */
export async function readGames(folder) {
  const sessions = readdirSync(folder)
    .filter((name) => name.endsWith('.in'))
    .sort()
    .map((name) => ({ ...parts.parseSession(readFileSync(join(folder, name))), name, source: name.split('-')[0] }));
  const games = [];
  for (const session of sessions) {
    const rules = parts.rulesOf(ofSource(sessions, session.source), {});
    const [choices] = await finish(parts.choicesOf([session], rules));
    games.push({ ...session, rules, choices });
  }
  return games;
}

export function sourcesOf(games) {
  return [...new Set(games.map(({ source }) => source))];
}

export function ofSource(games, name) {
  return games.filter(({ source }) => source === name);
}

/** A source counts as the square root of its choices, so that the one who played most does not decide alone. */
export function styleOfPeople(games) {
  const evidence = sourcesOf(games)
    .map((source) => ofSource(games, source).flatMap(({ choices }) => choices))
    .map((choices) => ({ choices, weight: Math.sqrt(1000 / choices.length) }));
  return finish(parts.fitStyle(evidence, NO_STYLE));
}

export function agreementIn(game, model) {
  return finish(parts.agreementOf(model, [game], game.rules));
}
