import type { Verb } from './verb.js';

export const CONTEST_VERBS: Record<string, () => Promise<Verb>> = {
  '2048 generate': async () => (await import('./contest-generate.js')).verbFor('2048'),
  '2048 validate': async () => (await import('./contest-validate.js')).verbFor('2048'),
  '2048 stress': async () => (await import('./contest-stress.js')).verbFor('2048'),
  'drops generate': async () => (await import('./contest-generate.js')).verbFor('drops'),
  'drops validate': async () => (await import('./contest-validate.js')).verbFor('drops'),
  'drops stress': async () => (await import('./contest-stress.js')).verbFor('drops'),
};
