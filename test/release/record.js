// Prints what a built checkout promises: node test/release/record.js CHECKOUT > test/release/promises.json
import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { CALLS, COMMANDS, exportsIn, flagsOf, hashOf, helpOf, outputOf } from './probes.js';

const inCheckout = (path) => resolve(process.argv[2], path);
const read = (path) => readFileSync(inCheckout(path), 'utf8');
const cli = inCheckout('dist/cli.js');
const load = (entry) => import(pathToFileURL(inCheckout(`dist/lib/${entry}.js`)));

const pages = readdirSync(inCheckout('docs'), { recursive: true }).filter((name) =>
  /(?<!architecture)\.md$/.test(name),
);
const docs = ['README.md', ...pages.map((name) => `docs/${name}`)].map(read).join('\n');
const wordsInCode = new Set(
  docs
    .match(/```.*?```|`[^`]+`/gs)
    .join(' ')
    .match(/\w+/g),
);

/** The values and types that the entry exports and the docs name. */
function documentedExports(entry) {
  return exportsIn(read(`dist/lib/types/entries/${entry}.d.ts`)).filter((name) => wordsInCode.has(name));
}

function flagsUnder(verb) {
  const verbs = helpOf(cli, verb)
    .split('\nCommands:\n')[1]
    ?.match(/(?<=^ {2})(?!help)\w+/gm);
  return verbs ? verbs.flatMap((name) => flagsUnder([...verb, name])) : [[verb.join(' '), flagsOf(cli, verb)]];
}

function pinned(probe) {
  const { status, fields } = outputOf(cli, probe);
  const names = Object.keys(fields);
  if (names.length === 0) throw new Error(`${probe[0]} printed nothing`);
  return { status, hash: hashOf(fields, names), fields: names.join(' ') };
}

const libraries = await Promise.all(['2048', 'drops'].map(load));
const parts = {
  exports: ['2048', 'drops', 'node'].map((entry) => [entry, documentedExports(entry)]),
  flags: flagsUnder([]),
  commands: COMMANDS.map((probe) => [probe[0], pinned(probe)]),
  calls: Object.entries(CALLS).map(([name, call]) => [name, call(...libraries)]),
};
// Each promise gets one line, so that a correction shows as one changed line.
const lines = (pairs) => pairs.map((pair) => pair.map((half) => JSON.stringify(half)).join(': ')).join(',\n');
const sections = Object.entries(parts).map(([name, pairs]) => `"${name}": {\n${lines(pairs)}\n}`);
console.log(`{\n${sections.join(',\n')}\n}`);
