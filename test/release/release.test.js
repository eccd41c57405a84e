// Holds this build to what the user docs of the release a4cf66a promise. record.js wrote promises.json from it.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as twenty48 from '../../dist/lib/2048.js';
import * as drops from '../../dist/lib/drops.js';
import { CLI } from '../command.js';
import { CALLS, COMMANDS, exportsIn, flagsOf, hashOf, outputOf } from './probes.js';

const promised = JSON.parse(readFileSync('test/release/promises.json', 'utf8'));
const missing = (wanted, present) => wanted.filter((name) => !present.includes(name));

test.each(Object.entries(promised.exports))('tilelab/%s keeps its documented exports', (entry, names) => {
  expect(missing(names, exportsIn(readFileSync(`dist/lib/types/entries/${entry}.d.ts`, 'utf8')))).toEqual([]);
});

test.each(Object.entries(promised.flags))('%s keeps its flags', (verb, flags) => {
  expect(missing(flags, flagsOf(CLI, verb.split(' ')))).toEqual([]);
});

test.each(COMMANDS)('%s keeps its fields and their values', (command, input) => {
  const { status, hash, fields: names } = promised.commands[command];
  const output = outputOf(CLI, [command, input]);
  expect(output.status).toBe(status);
  expect(missing(names.split(' '), Object.keys(output.fields))).toEqual([]);
  expect(hashOf(output.fields, names.split(' '))).toBe(hash);
});

test.each(Object.entries(promised.calls))('%s is as it was', (name, answer) => {
  expect(CALLS[name](twenty48, drops)).toMatchObject(answer);
});
