import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseSession } from '../../src/entries/2048.js';
import { parseCases } from '../../src/entries/drops.js';
import { refusal } from '../command.js';

const SESSION = `12\n2\n2 1 2\n1024 12 10\n10\n${'L 2 5 12\nR 4 6 1\n'.repeat(5)}`;
const CASES = `3 10 5 9\n3 0 4\n0 0 1\n4 4 2\n${'0 2\n1 1\n2 0\n'.repeat(3)}2 7 4 0\n0 3\n1 0\n`;

const latin1 = (text) => Buffer.from(text, 'latin1');
const eachValue = (change) => (text) => text.replace(/\S+/g, change);
const eachNumber = (change) => (text) => text.replace(/\d+/g, (digits) => change(Number(digits)));
const FORMS = {
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  CR: (text) => text.replaceAll('\n', '\r'),
  'no final newline': (text) => text.trimEnd(),
  'UTF-8 with a mark': (text) => `\ufeff${text}`,
  'UTF-16LE': (text) => Buffer.from(`\ufeffÜber\r\n${text}`, 'utf16le'),
  'UTF-16BE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
  'Ctrl-Z': (text) => `${text.trimEnd()}\x1a`,
  fences: (text) => `\`\`\`text\n${text}\`\`\`\n`,
  'padded CSV': (text) => `sep=;\n;;;\n${text.replaceAll(' ', ';').replaceAll('\n', ';;\n')}`,
  'no-break spaces': (text) => text.replaceAll(' ', '\u00a0\u202f'),
  'no-break spaces in Windows-1252': (text) => latin1(text.replaceAll(' ', '\u00a0')),
  quotes: eachValue('"$&"'),
  'curly quotes': eachValue('“$&”'),
  decimals: eachNumber((value) => value.toFixed(3)),
  exponents: eachNumber((value) => value.toExponential(3).toUpperCase()),
  'lower case': (text) => text.toLowerCase(),
  comments: (text) => `# 1 2 3\n${text.replaceAll('\n', '# 4\n')}`,
  'one line': (text) => text.replaceAll('\n', ' '),
  'titles in many scripts': (text) => `Тест 1\n"样例 2"\n\nمثال\n${text}`,
  'a title in Windows-1252': (text) => latin1(`Übung\n${text}`),
  'a title in Shift JIS': (text) => latin1(`\x93\xfc\x97\xcd\x97\xe1\n${text}`),
  'a comment longer than a chunk': (text) => `#${'x'.repeat(300_000)}\n${text}`,
  'a line longer than a chunk': (text) => text.replace(/\s/g, ' '.repeat(9001)),
};

function* pieces(input, size) {
  const bytes = Buffer.from(input);
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

describe.each([
  ['a session', parseSession, SESSION],
  ['cases', parseCases, CASES],
])('%s', (_name, parse, clean) => {
  test.each(Object.entries(FORMS))('reads the same with %s, however the bytes arrive', (_form, save) => {
    const saved = save(clean);
    expect(parse(saved)).toEqual(parse(clean));
    for (const size of saved.length > 5000 ? [4099] : [1, 2, 3, 7, 50])
      expect(parse(pieces(saved, size))).toEqual(parse(clean));
  });

  test('any bytes give an answer or an InputError, the same however they arrive', () => {
    const junk = fc.array(fc.constantFrom(...Buffer.from('01 \r\n,"#`.E-x\x1a'), 0xa0, 0xc2, 0xe2, 0xff), {
      maxLength: 6,
    });
    fc.assert(
      fc.property(fc.nat(clean.length), junk, fc.integer({ min: 1, max: 40 }), (at, bytes, size) => {
        const damaged = Buffer.concat([
          Buffer.from(clean.slice(0, at)),
          Buffer.from(bytes),
          Buffer.from(clean.slice(at)),
        ]);
        expect(refusal(() => parse(pieces(damaged, size)))).toBe(refusal(() => parse(damaged)));
      }),
      { numRuns: 1000 },
    );
  });
});

test.each(['\n', '\r\n', '\r'])('counts lines that end in %j across chunks', (end) => {
  const text = ['1 1 5 50000', '1', ...new Array(49_999).fill('0 0'), '0 1'].join(end);
  expect(refusal(() => parseCases(pieces(text, 4097)))).toMatch(/^50002: /);
});

test('reports each title with its line', () => {
  const titles = [];
  parseCases('First\n1 1 5 0\n1\n\nSecond,,\n1 1 5 0\n1\n', { onTitle: (title) => titles.push(title) });
  expect(titles).toEqual([
    { line: 1, text: 'First' },
    { line: 5, text: 'Second' },
  ]);
});

test.each([
  [Buffer.from([0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a, 0, 0]), /^undefined: this is not a text file/],
  [Buffer.from(SESSION, 'utf16le'), /^undefined: .*byte-order mark/],
  ['4\n0\n\x1a\n0\n', /^3: a Ctrl-Z/],
  ['４\n0\n0\n', /^1: the field size must be a whole number/],
  ['```4 0 0```\n', /^1: the field size must be a whole number/],
  ['4\n1\n2.0000000000000000001 1 1\n0', /^3: .*whole number/],
  ['4\n\x1b[2J\n', /^2: .*"\\u\{1b\}\[2J"/],
  [42, /must be a string, a Uint8Array/],
])('refuses %j', (input, cause) => {
  expect(refusal(() => parseSession(input))).toMatch(cause);
});
