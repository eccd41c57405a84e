// Installs and builds, each only when stale. It runs before any package is there, so it imports none,
// and it talks on standard error so that `npm start -s` can be piped.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  statSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

function filesUnder(path) {
  if (!existsSync(path)) return [];
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesUnder(join(path, name)));
}

function fingerprint(paths) {
  const hash = createHash('sha256');
  for (const file of paths.flatMap(filesUnder)) hash.update(file).update(readFileSync(file));
  return hash.digest('hex');
}

function whenStale(stampFile, sources, refresh) {
  const stamp = fingerprint(sources);
  if (existsSync(stampFile) && readFileSync(stampFile, 'utf8') === stamp) return;
  refresh();
  writeFileSync(stampFile, stamp);
}

function run(message, program, args) {
  console.error(`tilelab: ${message}`);
  const { status, error } = spawnSync(program, args, { stdio: ['ignore', 2, 2] });
  if (error) console.error(`tilelab: cannot run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

function install() {
  const { npm_command: command, npm_execpath: npm } = process.env;
  const npmJustInstalled = (command === 'ci' || command === 'install') && existsSync('node_modules/esbuild');
  if (npmJustInstalled) return;
  // These flags undo what NODE_ENV=production, `npm install -g` and `npm pack --dry-run` hand down.
  const args = [
    'ci',
    '--include=dev',
    '--ignore-scripts',
    '--global=false',
    '--dry-run=false',
    '--no-audit',
    '--no-fund',
  ];
  if (npm?.endsWith('npm-cli.js')) run('installing packages', process.execPath, [npm, ...args]);
  else run('installing packages', 'npm', args);
}

/**
 * For `npm install -g GIT-URL`, npm prepares a temporary clone with an install that is still global. That links the
 * clone in where the package is about to be unpacked, in place of the dependencies that were already there.
 */
function mendGlobalGitInstall() {
  const { npm_config_global: isGlobal, npm_config_global_prefix: prefix } = process.env;
  if (isGlobal !== 'true' || !prefix || !/_cacache.tmp.git-clone/.test(process.cwd())) return;
  const link = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules/tilelab');
  if (!existsSync(link) || realpathSync(link) !== process.cwd()) return;
  unlinkSync(link);
  mkdirSync(link);
  for (const [path, { dev, devOptional }] of Object.entries(
    JSON.parse(readFileSync('package-lock.json', 'utf8')).packages,
  )) {
    if (path && !dev && !devOptional && existsSync(path)) cpSync(path, join(link, path), { recursive: true });
  }
}

whenStale('node_modules/.stamp', ['package-lock.json'], install);
const tsconfigs = readdirSync('.').filter((name) => /^tsconfig.*\.json$/.test(name));
whenStale('dist/.stamp', ['src', 'scripts', 'package.json', 'package-lock.json', ...tsconfigs], () =>
  run('building', process.execPath, ['scripts/build.js']),
);
mendGlobalGitInstall();
