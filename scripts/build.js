// Bundles src/ into dist/. Every file lands in that one folder, so code finds its siblings by name.
import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { licenceNotices } from './licences.js';

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
const common = {
  bundle: true,
  splitting: true,
  metafile: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  outdir: 'dist',
  external: Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }),
  logLevel: 'warning',
};

const library = {
  entryPoints: { 2048: 'src/entries/2048.ts', drops: 'src/entries/drops.ts', node: 'src/entries/node.ts' },
  chunkNames: 'lib-[name]-[hash]',
};

// An `import` of a Node module reads each of its lazy properties, which loads streams and more: `require` does not.
const requireNodeModules = {
  name: 'require-node-modules',
  setup(bundler) {
    bundler.onResolve({ filter: /^node:/ }, ({ path, kind }) =>
      kind === 'import-statement' ? { path, namespace: 'required' } : { path, external: true },
    );
    bundler.onLoad({ filter: /./, namespace: 'required' }, ({ path }) => ({
      contents: `module.exports = require('${path}')`,
    }));
  },
};

const commandLine = {
  entryPoints: { cli: 'src/cli/main.ts' },
  chunkNames: 'cli-[name]-[hash]',
  define: { VERSION: JSON.stringify(manifest.version) },
  banner: { js: "import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);" },
  plugins: [requireNodeModules],
};

rmSync('dist', { recursive: true, force: true });
const bundles = await Promise.all([library, commandLine].map((part) => build({ ...common, ...part })));
writeFileSync('dist/THIRD-PARTY-LICENSES.txt', licenceNotices(bundles));
chmodSync('dist/cli.js', 0o755);
execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.types.json'], { stdio: 'inherit' });
