// Holds this build to each release in the folders beside this file. CONTRIBUTING.md says how to add one.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import * as twenty48 from '../../dist/lib/2048.js';
import * as drops from '../../dist/lib/drops.js';
import * as node from '../../dist/lib/node.js';
import { CLI, scratchFolder } from '../command.js';
import { answerTo, CALLS, COMMANDS, helpEntries } from './probes.js';

const ENTRIES = { 2048: twenty48, drops, node };
const releases = readdirSync('test/release').filter((name) => /^[\da-f]{7}$/.test(name));

/** The values and the types that a released declaration file exports. */
function exportsOf(path) {
  const text = readFileSync(path, 'utf8');
  const namesAfter = (opening) => new RegExp(`^${opening} \\{ (.*) \\};$`, 'm').exec(text)[1].match(/\w+(?=,|$)/g);
  return { values: namesAfter('export'), types: namesAfter('export type') };
}

/** A program that compiles only if all that was written against the released types still does. */
function typeChecks(release, entry) {
  const { values, types } = exportsOf(`test/release/${release}/${entry}.d.ts`);
  const fits = (from, to) => `(value: ${from}): ${to} => value;`;
  return [
    `import type * as Then from '${resolve(`test/release/${release}/${entry}.js`)}';`,
    `import type * as Now from '${resolve(`dist/lib/types/entries/${entry}.js`)}';`,
    // A class is compared by what its users see: a private constructor or field would make it unlike any other.
    'type Seen<T> = T extends (...args: never) => unknown ? T : { [Key in keyof T]: T[Key] };',
    ...values.map((name) => fits(`Seen<typeof Now.${name}>`, `Seen<typeof Then.${name}>`)),
    ...types.flatMap((name) => [
      fits(`Then.${name}`, `Now.${name}`),
      fits(`keyof Then.${name}`, `keyof Now.${name}`),
      // What users only pass in may come to accept more.
      /Settings$|Options$/.test(name) ? '' : fits(`Now.${name}`, `Then.${name}`),
    ]),
  ].join('\n');
}

describe.each(releases)('the release %s', (release) => {
  const pinned = JSON.parse(readFileSync(`test/release/${release}/answers.json`, 'utf8'));

  test.each(Object.keys(ENTRIES))('tilelab/%s keeps its exports', (entry) => {
    const { values } = exportsOf(`test/release/${release}/${entry}.d.ts`);
    expect(Object.keys(ENTRIES[entry])).toEqual(expect.arrayContaining(values));
  });

  test('the exports keep their types', () => {
    const cwd = scratchFolder();
    const files = Object.keys(ENTRIES).map((entry) => `${entry}.mts`);
    for (const file of files) writeFileSync(join(cwd, file), typeChecks(release, file.split('.')[0]));
    const flags = ['--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2023'];
    const run = spawnSync(resolve('node_modules/.bin/tsc'), [...flags, ...files], { cwd, encoding: 'utf8' });
    expect([run.stdout, run.status]).toEqual(['', 0]);
  });

  test.each(Object.entries(pinned.flags))('%s keeps its flags', (command, flags) => {
    expect(helpEntries(CLI, command.split(' ').slice(1)).flags).toEqual(expect.arrayContaining(flags));
  });

  test.each(Object.entries(pinned.commands))('%s', (command, { csv, ...rest }) => {
    const answer = answerTo(
      CLI,
      COMMANDS.find(([text]) => text === command),
    );
    expect(answer).toMatchObject(rest);
    // New columns go last.
    expect(answer.csv?.map((line, at) => `${line},`.slice(0, csv[at].length + 1))).toEqual(
      csv?.map((line) => `${line},`),
    );
  });

  test.each(Object.entries(pinned.calls))('%s', (name, answer) => {
    expect(CALLS[name](twenty48, drops)).toEqual(answer);
  });
});
