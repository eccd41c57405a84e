import { resolve } from 'node:path';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  // `pretest` builds the kernels; see scripts/kernels.js.
  resolve: { alias: [{ find: /^kernel:(.*)$/, replacement: resolve('dist/.kernels/$1.js') }] },
  test: {
    reporters: ['dot'],
    include: ['test/**/*.test.js'],
    setupFiles: ['test/seeds.js'],
    testTimeout: 120_000,
    hookTimeout: 180_000,
  },
});
