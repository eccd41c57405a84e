// Compiles src/ once for all the tests. Vitest would turn every use of an import into a call of a getter, which slows
// the plain rules, and it would send the files one by one to each worker.
import { readdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';

const FOLDER = resolve('node_modules/.cache/tilelab-tests');

/** Sends a test's import of src/NAME.js to the compiled file, which Node then loads by itself. */
export const compiledSource = { find: /^(?:\.\.\/)+src\/(.*)\.[jt]s$/, replacement: join(FOLDER, '$1.mjs') };

export async function setup(project) {
  // Every project inherits this step from the root.
  if (!project.isRootProject()) return;
  rmSync(FOLDER, { recursive: true, force: true });
  const files = readdirSync('src', { recursive: true }).filter((name) => /(?<!\.as|\.d)\.ts$/.test(name));
  await build({
    entryPoints: files.map((name) => join('src', name)),
    outdir: FOLDER,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    packages: 'external',
    sourcemap: true,
    // `pretest` builds the kernels; see scripts/kernels.js.
    tsconfigRaw: { compilerOptions: { verbatimModuleSyntax: true, paths: { 'kernel:*': ['./dist/.kernels/*.js'] } } },
  });
}
