// Runs the samples in the README and in docs/. CONTRIBUTING.md says how to write one.
import { spawnSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLI, scratchFolder } from './command.js';
import { needProgram } from './skip.js';

const pages = [
  'README.md',
  'CONTRIBUTING.md',
  'CHANGELOG.md',
  ...readdirSync('docs', { recursive: true }).map((name) => join('docs', name)),
].filter((name) => name.endsWith('.md'));

function samples(page, language) {
  const blocks = readFileSync(page, 'utf8').matchAll(/^```(\w+)\n(.*?)^```$/gms);
  return [...blocks].filter(([, name]) => name === language).map(([, , body]) => body);
}

/** A folder like a user's: the examples, and the package installed. */
function userFolder() {
  const folder = scratchFolder();
  cpSync('examples', join(folder, 'examples'), { recursive: true });
  mkdirSync(join(folder, 'node_modules/.bin'), { recursive: true });
  symlinkSync(resolve('.'), join(folder, 'node_modules/tilelab'));
  symlinkSync(CLI, join(folder, 'node_modules/.bin/tilelab'));
  return folder;
}

/** Matches `shown` exactly, except that `...` stands for anything. */
function pattern(shown) {
  const parts = shown.trimEnd().split('...');
  return new RegExp(`^${parts.map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('[^]*')}\\s*$`);
}

/** The fragments that lead to a page's headings, as GitHub makes them. */
function anchors(page) {
  const prose = readFileSync(page, 'utf8').replace(/^```.*?^```$/gms, '');
  return [...prose.matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

/** Each link of a page to a file of this repository, with that file's path and the heading that it names. */
function links(page) {
  const found = readFileSync(page, 'utf8').matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g);
  return [...found].map(([link, path, fragment]) => ({
    link,
    target: path ? join(dirname(page), path) : page,
    fragment,
  }));
}

test('the README links to every page', () => {
  const linked = ['README.md', ...links('README.md').map(({ target }) => target)];
  expect(pages.filter((page) => !linked.includes(page))).toEqual([]);
});

test('the pages and headings that the code refers to exist', () => {
  const files = ['src', 'scripts', 'examples']
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
    .filter((path) => statSync(path).isFile());
  for (const file of files)
    for (const [link, target, fragment] of readFileSync(file, 'utf8').matchAll(
      /(?<![\w/])(docs\/[\w/-]+\.md)(?:#([\w-]+))?/g,
    ))
      expectTarget({ link: `${link} in ${file}`, target, fragment });
});

function expectTarget({ link, target, fragment }) {
  expect(existsSync(target), link).toBe(true);
  if (fragment) expect(anchors(target), link).toContain(fragment);
}

describe.each(pages)('%s', (page) => {
  test('its links lead somewhere, and the paths that it names exist', () => {
    links(page).forEach(expectTarget);
    const text = readFileSync(page, 'utf8');
    // A path with capitals or a star, such as src/NAME.ts, is a pattern.
    const paths = text.match(/(?<=`(?:node )?)(?:src|scripts|bench|test|examples)\/[a-z\d./-]*(?=`)/g) ?? [];
    expect(paths.filter((path) => !existsSync(path))).toEqual([]);
  });

  const steps = samples(page, 'console').flatMap((body) => body.split(/^\$ /m).slice(1));
  const programs = samples(page, 'js');
  if (steps.length + programs.length === 0) return;

  test('its samples print what it shows', (context) => {
    for (const tool of ['g++', 'python3'].filter((name) => steps.some((step) => step.includes(`${name} `))))
      needProgram(tool, context);
    const cwd = userFolder();
    const env = { ...process.env, PATH: join(cwd, 'node_modules/.bin') + delimiter + process.env.PATH };
    for (const step of steps) {
      const [, command, shown] = /^((?:.*\\\n)*.*)\n([\s\S]*)$/.exec(step);
      expect(
        spawnSync('bash', ['-c', `exec 2>&1; ${command}`], { cwd, env, encoding: 'utf8' }).stdout,
        command,
      ).toMatch(pattern(shown));
    }
    for (const code of programs) {
      writeFileSync(join(cwd, 'sample.mjs'), code);
      const shown = [...code.matchAll(/\/\/ => (.*)/g)].map(([, line]) => line).join('\n');
      const run = spawnSync(process.execPath, ['sample.mjs'], { cwd, env, encoding: 'utf8' });
      expect(run, code).toMatchObject({ status: 0, stderr: '', stdout: expect.stringMatching(pattern(shown)) });
    }
  });
});
