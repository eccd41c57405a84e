// Runs the samples in the README and in docs/. CONTRIBUTING.md says how to write one.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLI, scratchFolder } from './command.js';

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

describe.each(pages)('%s', (page) => {
  test('its links lead somewhere, and its samples print what it shows', () => {
    const links = [...readFileSync(page, 'utf8').matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, path]) => path);
    expect(links.filter((path) => !existsSync(join(dirname(page), path)))).toEqual([]);

    const cwd = userFolder();
    const env = { ...process.env, PATH: join(cwd, 'node_modules/.bin') + delimiter + process.env.PATH };
    for (const step of samples(page, 'console').flatMap((body) => body.split(/^\$ /m).slice(1))) {
      const [, command, shown] = /^((?:.*\\\n)*.*)\n([\s\S]*)$/.exec(step);
      expect(
        spawnSync('bash', ['-c', `exec 2>&1; ${command}`], { cwd, env, encoding: 'utf8' }).stdout,
        command,
      ).toMatch(pattern(shown));
    }
    for (const code of samples(page, 'js')) {
      writeFileSync(join(cwd, 'sample.mjs'), code);
      const shown = [...code.matchAll(/\/\/ => (.*)/g)].map(([, line]) => line).join('\n');
      const run = spawnSync(process.execPath, ['sample.mjs'], { cwd, encoding: 'utf8' });
      expect(run, code).toMatchObject({ status: 0, stderr: '', stdout: expect.stringMatching(pattern(shown)) });
    }
  });
});

test("the README's npm start commands run", () => {
  const commands = samples('README.md', 'sh').flatMap((body) => body.match(/^npm start.*/gm) ?? []);
  const outputs = commands.map((command) => spawnSync('bash', ['-c', command], { encoding: 'utf8' }));
  expect(outputs.map(({ status }) => status)).toEqual(commands.map(() => 0));
  expect(outputs[0].stdout).toContain('$ tilelab 2048 replay examples/2048.in\n16\n');
});
