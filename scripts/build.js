// Bundles src/ into dist/: the command as dist/cli.js, the library in dist/lib/, and the page in dist/lib/web/.
import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { compileKernels, kernelImports } from './kernels.js';
import { licenceNotices } from './licences.js';

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
const common = {
  bundle: true,
  metafile: true,
  platform: 'node',
  target: 'node20',
  external: Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }),
  plugins: [kernelImports],
  logLevel: 'warning',
};

const library = {
  entryPoints: {
    2048: 'src/entries/2048.ts',
    drops: 'src/entries/drops.ts',
    node: 'src/entries/node.ts',
    // No one imports these four. They part the rules from the rest, into chunks that a game's bundler can drop whole.
    '2048-game': 'src/2048/rules/pure-calls.ts',
    'drops-game': 'src/drops/game.ts',
    '2048-rest': 'src/entries/2048.ts',
    'drops-rest': 'src/entries/drops.ts',
    thread: 'src/entries/thread.ts',
    'bot-hooks': 'src/2048/external/node/hooks.ts',
  },
  outdir: 'dist/lib',
  format: 'esm',
  splitting: true,
};

// Commander loads child_process for a feature that we do not use, which would add a tenth to a short run.
const lazyChildProcess = {
  name: 'lazy-child-process',
  setup(bundler) {
    bundler.onResolve({ filter: /^node:child_process$/ }, ({ path, importer }) =>
      /node_modules.commander/.test(importer) ? { path, namespace: 'lazy' } : { path, external: true },
    );
    bundler.onLoad({ filter: /./, namespace: 'lazy' }, ({ path }) => ({
      contents: `exports.spawn = (...args) => require('${path}').spawn(...args);`,
    }));
  },
};

// One CommonJS file, which Node starts about 10 ms sooner than ES modules.
const commandLine = {
  entryPoints: { 'all-verbs': 'src/cli/main.ts', 'outside-forms': 'src/2048/formats/recordings/outside-forms.ts' },
  outdir: 'dist',
  format: 'cjs',
  minify: true,
  // Code finds worker scripts and the page beside `import.meta.url`, so here too that names a file in dist/lib/.
  define: { VERSION: JSON.stringify(manifest.version), 'import.meta.url': '__library.url' },
  banner: {
    js: `"use strict"; const __library = { get url() { return require('node:url').pathToFileURL(__dirname + '/lib/node.js').href; } };`,
  },
  plugins: [kernelImports, lazyChildProcess],
};

// Start-up is most of a replay, and merely scanning the other verbs' code would add a tenth to it.
const withoutOtherVerbs = {
  name: 'without-other-verbs',
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\// }, ({ path, importer }) =>
      /cli.verbs\.ts$/.test(importer) && !path.endsWith('/replay.js') ? { path, external: true } : undefined,
    );
  },
};

// So would the readers of other forms than the session. Their bundle has an InputError class of its own.
const LAZY_FORMS = `import { InputError } from '../../../core/input-error.js';
export function* readOutsideForm(...args) {
  try {
    yield* require('./outside-forms.js').readOutsideForm(...args);
  } catch (error) {
    throw error?.name === 'InputError' ? new InputError(error.message, error.line) : error;
  }
}`;

const lazyForms = {
  name: 'lazy-forms',
  setup(bundler) {
    bundler.onLoad({ filter: /outside-forms\.ts$/ }, () => ({ contents: LAZY_FORMS }));
    bundler.onResolve({ filter: /outside-forms\.js$/ }, ({ path, kind }) =>
      kind === 'require-call' ? { path, external: true } : undefined,
    );
  },
};

const replayOnly = {
  ...commandLine,
  entryPoints: { 'replay-only': 'src/cli/main.ts' },
  plugins: [...commandLine.plugins, withoutOtherVerbs, lazyForms],
};

const LAUNCHER = `#!/usr/bin/env node
const [game, verb] = process.argv.slice(2);
require(verb === 'replay' && (game === '2048' || game === 'drops') ? './replay-only.js' : './all-verbs.js');
`;

// A folder that stands alone on any host, so nothing is external. The charts are a chunk that loads on demand.
const page = {
  entryPoints: ['index.html', 'icon.svg', 'page.css', 'page.tsx', 'jobs/worker.ts'].map((name) => `src/web/${name}`),
  entryNames: '[name]',
  outdir: 'dist/lib/web',
  platform: 'browser',
  target: 'es2023',
  format: 'esm',
  splitting: true,
  minify: true,
  external: [],
  tsconfig: 'tsconfig.browser.json',
  loader: { '.html': 'copy', '.svg': 'copy' },
};

rmSync('dist', { recursive: true, force: true });
await compileKernels();
const bundles = await Promise.all(
  [page, library, commandLine, replayOnly].map((part) => build({ ...common, ...part })),
);
writeFileSync('dist/package.json', JSON.stringify({ type: 'commonjs' }));
writeFileSync('dist/lib/package.json', JSON.stringify({ type: 'module', sideEffects: false }));
writeFileSync('dist/THIRD-PARTY-LICENSES.txt', licenceNotices(bundles));
writeFileSync('dist/lib/web/THIRD-PARTY-LICENSES.txt', licenceNotices([bundles[0]]));
writeFileSync('dist/cli.js', LAUNCHER, { mode: 0o755 });
execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.types.json'], { stdio: 'inherit' });
