// Runs the samples in the README and in docs/. CONTRIBUTING.md says how to write one.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLI, scratchFolder } from './command.js';
import { needProgram } from './skip.js';

const pages = ['README.md', 'CONTRIBUTING.md', ...readdirSync('docs').map((name) => `docs/${name}`)].filter((name) =>
  name.endsWith('.md'),
);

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

describe.each(pages)('%s', (page) => {
  test('its links lead somewhere, and the paths that it names exist', () => {
    const text = readFileSync(page, 'utf8');
    for (const [link, path, fragment] of text.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)) {
      const target = path ? join(dirname(page), path) : page;
      expect(existsSync(target), link).toBe(true);
      if (fragment) expect(anchors(target), link).toContain(fragment);
    }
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
    const env = {
      ...process.env,
      PATH: join(cwd, 'node_modules/.bin') + delimiter + process.env.PATH,
      // Node would read these certificates at every start, and `stress` starts it once for each test.
      NODE_EXTRA_CA_CERTS: undefined,
    };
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
