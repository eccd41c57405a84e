// Prints what a built checkout answers to the probes: node test/release/record.js CHECKOUT > COMMIT/answers.json
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { answerTo, CALLS, COMMANDS, helpEntries } from './probes.js';

const dist = resolve(process.argv[2], 'dist');
const cli = `${dist}/cli.js`;
const entries = await Promise.all(['2048', 'drops'].map((name) => import(pathToFileURL(`${dist}/lib/${name}.js`))));

function flagsUnder(verb) {
  const { flags, verbs } = helpEntries(cli, verb);
  return [[['tilelab', ...verb].join(' '), flags], ...verbs.flatMap((name) => flagsUnder([...verb, name]))];
}

const parts = {
  flags: flagsUnder([]),
  commands: COMMANDS.map((probe) => [probe[0], answerTo(cli, probe)]),
  calls: Object.entries(CALLS).map(([name, call]) => [name, call(...entries)]),
};
// A line for each answer, so that a correction shows as one changed line.
const lines = (pairs) => pairs.map((pair) => pair.map((half) => JSON.stringify(half)).join(': ')).join(',\n');
const sections = Object.entries(parts).map(([name, pairs]) => `"${name}": {\n${lines(pairs)}\n}`);
console.log(`{\n${sections.join(',\n')}\n}`);
