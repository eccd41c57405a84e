// Fits one style to a folder of people's games with the parts of `fit`, for fit-people.js and the benchmark.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { importSource } from './import-source.js';

export const parts = await importSource(`export * from './src/study/fit/choices.ts';
      export * from './src/study/fit/rule-sets.ts';
      export { fitStyle } from './src/study/fit/style.ts';
      export * from './src/study/fit/trials.ts';
      export * from './src/2048/bots/people/style.ts';
      export * from './src/2048/bots/people/styles.ts';
      export { CLASSIC } from './src/2048/rules/rules.ts';
      export { runPaced } from './src/core/pacing.ts';
      export { nameOfModel } from './src/2048/bots/spelled.ts';
      export { localRunner } from './src/study/games/shard.ts';
      export { parseSession } from './src/entries/2048.ts';`);

/** The benchmarks use another. */
const SEED = 1_000_000;

const finish = (steps) => parts.runPaced(steps, () => {});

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
    games.push({ ...session, shownRules: rules, choices });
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
  return finish(parts.fitStyle(evidence, parts.INDIFFERENT, 1));
}

/** The style of one source's games, which stays near that of all recorded people where they are few. */
export async function styleOfSource(sessions) {
  const choices = await finish(parts.choicesOf(sessions, parts.rulesOf(sessions, {})));
  return finish(parts.fitStyle([{ choices: choices.flat() }], parts.STYLES.recorded, 0.5));
}

/** A style's mean classic score at each skill, until the scores span those of human:SCORE. */
export async function ladderOf(style, skills, budget) {
  const trial = parts.trialWithin(budget, parts.playingOn(parts.localRunner(), SEED));
  const scores = [];
  for (const skill of skills) {
    scores.push(Math.round((await trial(parts.nameOfModel({ style, skill }), parts.CLASSIC)).mean));
    if (scores[0] < parts.MIN_SCORE && scores.at(-1) >= parts.MAX_SCORE)
      return { skills: skills.slice(0, scores.length), scores };
  }
  throw new Error(`these scores do not span those of human:SCORE: ${scores}`);
}

export function agreementIn(game, model) {
  return finish(parts.agreementOf(model, [game], game.shownRules));
}
