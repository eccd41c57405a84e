import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { buildSync } from 'esbuild';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';

const project = mkdtempSync(join(tmpdir(), 'tilelab-user-'));
const run = (program, args, cwd = project) => execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe' });
const tool = (name) => resolve('node_modules/.bin', name);
const installed = join(project, 'node_modules/.bin/tilelab');
let tarball;

beforeAll(() => {
  tarball = join(project, run('npm', ['pack', '--silent', '--pack-destination', project], '.').trim());
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
  run('npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', tarball]);
});

afterAll(() => rmSync(project, { recursive: true, force: true }));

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
  run(tool('tsc'), ['--strict', '--module', 'nodenext', '--target', 'es2022', 'use.ts']);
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
  expect(text.length).toBeLessThan(10_000);
});

test('publint and attw find nothing', () => {
  expect(run(tool('publint'), ['run', '--strict', tarball])).toContain('All good');
  expect(() => run(tool('attw'), [tarball, '--profile', 'esm-only'])).not.toThrow();
});
