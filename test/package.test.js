// Installs the package as a user would. npm's scripts run only in a copy, since other tests are using dist/.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { buildSync } from 'esbuild';
import { afterAll, beforeAll, expect, inject, onTestFinished, test } from 'vitest';

const scratch = mkdtempSync(join(tmpdir(), 'tilelab-user-'));
const project = join(scratch, 'project');
const run = (program, args, cwd = project, env = process.env) =>
  execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });
const tool = (name) => resolve('node_modules/.bin', name);
const installed = join(project, 'node_modules/.bin/tilelab');
let tarball;

/**
 * An unbuilt clone that is quick to build: its build script copies our dist/. It finds our packages in the folder
 * above it, where an `npm ci` of its own could not remove them.
 */
function unbuiltClone() {
  const parent = mkdtempSync(join(scratch, 'clone-'));
  const clone = join(parent, 'tilelab');
  symlinkSync(resolve('node_modules'), join(parent, 'node_modules'));
  const files = ['package.json', 'package-lock.json', '.gitignore', '.npmrc', 'README.md', 'LICENSE'];
  for (const path of [...files, 'docs', 'examples', 'scripts', 'node_modules/.stamp']) {
    cpSync(path, join(clone, path), { recursive: true });
  }
  writeFileSync(
    join(clone, 'scripts/build.js'),
    `import { cpSync } from 'node:fs'; cpSync(${JSON.stringify(resolve('dist'))}, 'dist', { recursive: true });`,
  );
  return clone;
}

/** The npm commands in a page's `sh` blocks, each as its arguments. */
function npmCommands(page) {
  const blocks = readFileSync(page, 'utf8').match(/^```sh\n.*?^```$/gms);
  return [...blocks.join('\n').matchAll(/^npm ([^#\n]*)/gm)].map(([, args]) => args.trim().split(' '));
}

beforeAll(() => {
  mkdirSync(project);
  tarball = join(project, run('npm', ['pack', '--silent', '--pack-destination', project], unbuiltClone()).trim());
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
  run('npm', ['install', '--ignore-scripts', '--prefer-offline', '--no-audit', '--no-fund', tarball], project, {
    ...process.env,
    NODE_EXTRA_CA_CERTS: inject('certificates'),
  });
});

afterAll(() => rmSync(scratch, { recursive: true, force: true }));

test("the README's commands install the command without install scripts, as under npm 12", () => {
  const commands = npmCommands('README.md').filter(([verb]) => verb !== 'start' && verb !== 'test');
  expect(npmCommands('docs/command.md')).toEqual(commands);
  const clone = unbuiltClone();
  const prefix = join(scratch, 'global');
  const env = { ...process.env, npm_config_ignore_scripts: 'true' };
  for (const args of commands) run('npm', args[0] === 'run' ? args : [...args, '--prefix', prefix], clone, env);
  expect(run(join(prefix, 'bin/tilelab'), ['2048', 'replay', resolve('examples/2048.in')])).toBe('16\n');
});

test('npm start builds and shows the examples, or runs its arguments from where they were typed', () => {
  expect(npmCommands('README.md')).toContainEqual(['start']);
  const clone = unbuiltClone();
  expect(run('npm', ['start'], clone)).toMatch(
    /\$ tilelab 2048 replay examples\/2048.in\n16\n.*\nOne to try: a 5x5 field/s,
  );
  expect(run('npm', ['start', '-s', '--', '2048', 'replay', '2048.in'], join(clone, 'examples'))).toBe('16\n');
});

test('the installed command replays', () => {
  expect(run(installed, ['2048', 'replay', 'node_modules/tilelab/examples/2048.in'])).toBe('16\n');
});

test('the installed command serves the page, with all that it links to', async () => {
  const server = spawn(installed, ['serve', '--port', '0'], { cwd: project });
  onTestFinished(() => server.kill());
  const url = String(await once(server.stdout, 'data')).trim();
  const html = await (await fetch(url)).text();
  const linked = [...html.matchAll(/(?:src|href)="([^"]+)"/g)].map(([, name]) => name);
  expect(linked).toContain('page.js');
  for (const name of new Set([...linked, ...readdirSync('dist/lib/web')])) {
    expect(await (await fetch(url + name)).text(), name).toBe(readFileSync(`dist/lib/web/${name}`, 'utf8'));
  }
});

test('the installed command studies and reports without the Redis packages, and says how to get them', () => {
  expect(run(installed, ['2048', 'study', '--sizes', '3', '--out', 'report.html'])).toContain('3x3   greedy');
  expect(() => run(installed, ['worker', '--redis', 'redis://127.0.0.1:1'])).toThrow('npm install bullmq ioredis');
});

test('the installed library runs, with types', () => {
  const program = `
    import { InputError, replay } from 'tilelab/2048';
    import { click, InputError as SameError } from 'tilelab/drops';
    import { fileChunks } from 'tilelab/node';
    const score: number = replay(fileChunks('node_modules/tilelab/examples/2048.in')).score;
    // @ts-expect-error: a score is no string
    const text: string = replay('4 0 0').score;
    const { state } = click({ board: [[4]], tank: 3, burst: 5, rules: 'judge' }, 0, 0);
    console.log(score, text, state.tank, InputError === SameError);`;
  writeFileSync(join(project, 'use.ts'), program);
  run(tool('tsc'), ['--strict', '--skipDefaultLibCheck', '--module', 'nodenext', '--target', 'es2022', 'use.ts']);
  expect(run(process.execPath, ['use.js'])).toBe('16 0 2 true\n');
});

test('the calls for game developers bundle small, without WebAssembly', () => {
  const contents = `export { createRandom, newGame, legalMoves, slide, spawn } from 'tilelab/2048'; export { click } from 'tilelab/drops';`;
  const [{ text }] = buildSync({
    stdin: { contents, resolveDir: project },
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  }).outputFiles;
  expect(text).not.toContain('WebAssembly');
  expect(text.length).toBeLessThan(13_100);
});

test('publint and attw find nothing', () => {
  expect(run(tool('publint'), ['run', '--strict', tarball])).toContain('All good');
  expect(() => run(tool('attw'), [tarball, '--profile', 'esm-only', '--no-definitely-typed'])).not.toThrow();
});
