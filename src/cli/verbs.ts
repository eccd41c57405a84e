import type { Verb } from './shell/flags.js';

/** Every verb, in the order of the help. Each is loaded only when it is named, since start-up is most of a replay. */
export const VERBS: Record<string, () => Promise<Verb>> = {
  '2048 replay': () => import('./2048/replay.js'),
  '2048 convert': () => import('./2048/convert.js'),
  '2048 design': () => import('./2048/design.js'),
  '2048 campaign': () => import('./2048/campaign.js'),
  '2048 study': () => import('./2048/study.js'),
  '2048 compare': () => import('./2048/compare.js'),
  '2048 report': () => import('./2048/report.js'),
  '2048 record': () => import('./2048/record.js'),
  '2048 hint': () => import('./2048/hint.js'),
  '2048 review': () => import('./2048/review.js'),
  '2048 playtest': () => import('./2048/playtest.js'),
  '2048 fit': () => import('./2048/fit.js'),
  '2048 learn': () => import('./2048/learn.js'),
  '2048 exact': () => import('./2048/exact.js'),
  '2048 generate': async () => (await import('./contest/generate.js')).verbFor('2048'),
  '2048 validate': async () => (await import('./contest/validate.js')).verbFor('2048'),
  '2048 stress': async () => (await import('./contest/stress.js')).verbFor('2048'),
  'drops replay': () => import('./drops/replay.js'),
  'drops solve': () => import('./drops/solve.js'),
  'drops level': () => import('./drops/level.js'),
  'drops rate': () => import('./drops/rate.js'),
  'drops campaign': () => import('./drops/campaign.js'),
  'drops generate': async () => (await import('./contest/generate.js')).verbFor('drops'),
  'drops validate': async () => (await import('./contest/validate.js')).verbFor('drops'),
  'drops stress': async () => (await import('./contest/stress.js')).verbFor('drops'),
  serve: () => import('./serve.js'),
  worker: () => import('./worker.js'),
};

export const GAMES: Record<string, string> = {
  2048: 'slide and merge tiles',
  drops: 'Ten Drops: burst blobs in chains',
};
