import { availableParallelism } from 'node:os';
import { relative } from 'node:path';
import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';
import { compiledSource } from './test/compile-source.js';

/** `npm run test:quick`. Each file takes about a second or less, and needs no browser, server or compiler. */
const QUICK = [
  'test/2048/hint.test.js',
  'test/2048/rules.test.js',
  'test/2048/library-calls.test.js',
  'test/cases.test.js',
  'test/contest/validate.test.js',
  'test/core/board-forms.test.js',
  'test/drops/board.test.js',
  'test/drops/campaign.test.js',
  'test/drops/rules.test.js',
  'test/layout.test.js',
  'test/study/statistics.test.js',
  'test/web/kept-games.test.js',
  'test/web/recording.test.js',
];

/** These start first, in this order, so that no core is left to finish one alone. */
const LONGEST = [
  'test/docs.test.js',
  'test/redis.test.js',
  'test/cli/files.test.js',
  'test/study/command.test.js',
  'test/study/bot-modules.test.js',
  'test/study/fit.test.js',
  'test/study/playouts.test.js',
  'test/contest/mistakes.test.js',
  'test/contest/stress.test.js',
  'test/package.test.js',
];

const PAGE = 'test/web/*.test.js';
const PROJECTS = [
  { name: 'slow', include: ['test/**/*.test.js'], exclude: [PAGE, ...QUICK] },
  { name: 'page', include: [PAGE], exclude: QUICK, globalSetup: 'test/web/shared-browser.js' },
  { name: 'quick', include: QUICK },
];

/** A project's files stay together, since a worker keeps its modules only from one of them to the next. */
class LongestFirst extends BaseSequencer {
  async sort(files) {
    const place = ({ moduleId, project }) => {
      const at = LONGEST.indexOf(relative('.', moduleId));
      return at >= 0 ? at : LONGEST.length + PROJECTS.findIndex(({ name }) => name === project.name);
    };
    return (await super.sort(files)).sort((one, other) => place(one) - place(other));
  }
}

export default defineConfig({
  resolve: { alias: [compiledSource] },
  test: {
    reporters: ['minimal'],
    projects: PROJECTS.map((test) => ({ extends: true, test })),
    globalSetup: 'test/compile-source.js',
    // Node reads these certificates at every start, which can take longer than the command. Only npm needs them.
    env: { NODE_EXTRA_CA_CERTS: '' },
    provide: { certificates: process.env.NODE_EXTRA_CA_CERTS },
    setupFiles: ['test/seeds.js'],
    sequence: { sequencer: LongestFirst },
    // One more than the cores, since some file is always waiting for a server or a timer.
    maxWorkers: availableParallelism() + 1,
    isolate: false,
    // The plain rules make much short-lived garbage, and no core is free to help collect it.
    execArgv: ['--min-semi-space-size=32', '--max-semi-space-size=32', '--single-threaded-gc'],
    // These only end a test that hangs. None is meant to be met, even on a busy machine.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 120_000, interval: 20 } },
  },
});
