// Users' bots as modules: what their version covers, and what they can do to the command that runs them.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { study } from '../../dist/lib/node.js';
import { heldTimers, projectFolder, scratchFolder, startTilelab, tilelab } from '../command.js';

const PATIENCE = 5000;
const hasTypeScript = Boolean(process.features.typescript);
const LEGAL = "import { legalMoves } from 'tilelab/2048';";
const PLAY = '(position) => legalMoves(position).at(pick)';
const IMPORTING = { 'bot.mjs': `${LEGAL} import pick from './pick.mjs'; export default ${PLAY};` };
const REQUIRED_LEGAL = "const { legalMoves } = require('tilelab/2048');";
const STUDY = '2048 study --size 3 --games 4 --seed 1 --threads 1 --json --bot';

function write(cwd, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), content);
  }
  return cwd;
}

const folderWith = (files) => write(scratchFolder(), files);
const projectWith = (files) => write(projectFolder(), files);
const resultOf = async (bot) => (await study({ size: 3, games: 4, seed: 1, bot }, { threads: 1 })).results[0];

describe('botVersion', () => {
  // The first file is the bot, and the last holds a 0 that decides its play.
  const KINDS = {
    'an import of an import': {
      ...IMPORTING,
      'pick.mjs': "export { default } from './a/b.mjs';",
      'a/b.mjs': 'export default 0;',
    },
    'an import that is awaited': {
      'bot.mjs': `${LEGAL} const { pick } = await import('./pi' + 'ck.mjs'); export default ${PLAY};`,
      'pick.mjs': 'export const pick = 0;\n//# sourceURL=elsewhere',
    },
    'imported JSON': {
      'bot.mjs': `${LEGAL} import pick from './pick.json' with { type: 'json' }; export default ${PLAY};`,
      'pick.json': '0',
    },
    'a require of JSON': {
      'bot.cjs': `${REQUIRED_LEGAL} const pick = require('./pick.cjs'); module.exports = ${PLAY};`,
      'pick.cjs': "module.exports = require('./pick.json');",
      'pick.json': '0',
    },
    ...(hasTypeScript && {
      TypeScript: {
        'bot.mts': `${LEGAL} import pick from './pick.mts'; export default ${PLAY};`,
        'pick.mts': 'export default 0 as number;',
      },
    }),
  };

  test.each(Object.entries(KINDS))('follows %s, in a process that lives on', (_, files) => {
    const [[bot], [last, text]] = [0, -1].map((at) => Object.entries(files).at(at));
    const program = `import { writeFileSync } from 'node:fs';
      import * as here from '${pathToFileURL(resolve('dist/lib/2048.js'))}';
      import { loadBot, study } from '${pathToFileURL(resolve('dist/lib/node.js'))}';
      const settings = { size: 3, games: 4, seed: 1, bot: './${bot}' };
      const both = async () => [
        (await study(settings, { threads: 1 })).results[0],
        (await here.study({ ...settings, bot: await loadBot(settings.bot) })).results[0],
      ];
      const before = await both();
      writeFileSync('${last}', ${JSON.stringify(text.replace('0', '-1'))});
      console.log(JSON.stringify([before, await both()]));`;
    const options = { cwd: folderWith(files), encoding: 'utf8' };
    const { stdout, stderr } = spawnSync(process.execPath, ['--input-type=module', '-e', program], options);
    expect(stderr).toBe('');
    const [[before, loadedBefore], [after, loadedAfter]] = JSON.parse(stdout);
    expect([loadedBefore, loadedAfter]).toEqual([before, after]);
    expect([before.botHash, after.botHash]).toEqual(
      Array(2).fill(createHash('sha256').update(files[bot]).digest('hex')),
    );
    expect(after.botVersion).not.toBe(before.botVersion);
    expect(after.score).not.toEqual(before.score);
  });

  test("leaves out the folder, the bot's name and installed packages, but not which file holds what", async () => {
    const bot = `${LEGAL} import 'dep'; import pick from './a.mjs'; import '../b.mjs'; export default ${PLAY};`;
    const versionAt = async (path, dep, [a, b] = [0, -1]) => {
      const beside = (name) => join(dirname(path), name);
      const files = { [beside('a.mjs')]: `export default ${a}`, [beside('../b.mjs')]: `export default ${b}` };
      const cwd = folderWith({ ...files, [path]: bot, 'node_modules/dep/index.js': dep });
      return (await resultOf(join(cwd, path))).botVersion;
    };
    const version = await versionAt('a/bot.mjs', '1');
    expect(await versionAt('node_modules/mine/z #é/other.mjs', '2')).toBe(version);
    expect(await versionAt('a/bot.mjs', '1', [-1, 0])).not.toBe(version);
  });

  test('is in the CSV, and guards a checkpoint', () => {
    const cwd = projectWith({ ...IMPORTING, 'pick.mjs': 'export default 0;' });
    const run = () => tilelab(`${STUDY} ./bot.mjs --checkpoint c --out r.csv`, { cwd });
    const [{ botVersion }] = JSON.parse(run().stdout).results;
    const lines = readFileSync(join(cwd, 'r.csv'), 'utf8').trim().split('\n');
    const [headings, values] = lines.map((line) => line.split(','));
    expect(values.at(headings.indexOf('botVersion') - headings.length)).toBe(botVersion);
    expect(run().status).toBe(0);
    write(cwd, { 'pick.mjs': 'export default -1;' });
    expect(run()).toMatchObject({ status: 2, stderr: expect.stringContaining('a file that the bot imports') });
  });
});

const VERBS = {
  study: `${STUDY} ./bot.mjs`,
  record: '2048 record --size 3 --seed 1 --bot ./bot.mjs',
  design: ['2048', 'design', '--want', './bot.mjs win=0%-100%', ...'--sizes 2 --goals 8 --threads 1 --json'.split(' ')],
};
const botThat = (loading, playing = '') => ({
  'bot.mjs': `${LEGAL} ${loading}; export default (position) => { ${playing}; return legalMoves(position)[0]; };`,
});

const FAILURES = {
  'exits as it loads': [botThat('process.exit(0)'), 'may not call process.exit'],
  'exits as it plays': [botThat('', 'process.exit(0)'), 'may not call process.exit'],
  'waits for ever': [botThat('await new Promise(() => {})'), 'a top-level await in it never settles'],
  'rejects as it loads': [botThat("Promise.reject('no')"), 'left a promise rejected: no'],
  'rejects as it plays': [botThat('', "Promise.reject(new Error('no'))"), 'left a promise rejected: Error: no'],
  'throws later': [botThat('', 'setImmediate(() => process.exit(0))'), 'threw outside a move'],
};

test.each([
  ...['study', 'record'].flatMap((verb) => Object.keys(FAILURES).map((failure) => [verb, failure])),
  ['design', 'waits for ever'],
])('%s fails, and names a bot that %s', (verb, failure) => {
  const [files, cause] = FAILURES[failure];
  const { status, stderr } = tilelab(VERBS[verb], { cwd: folderWith(files) });
  expect([status, stderr]).toEqual([2, expect.stringMatching(`^error: .*the bot ./bot.mjs.*${cause}`)]);
});

describe.each(Object.entries(VERBS))('%s', (_, command) => {
  test('keeps what a bot prints out of the results', () => {
    const files = botThat(
      "import { stdout } from 'node:process'; stdout.write('LOADS')",
      "globalThis.said ??= process.stdout.write('PLAYS')",
    );
    const { status, stdout, stderr } = tilelab(command, { cwd: folderWith(files) });
    expect([status, stderr]).toEqual([0, expect.stringMatching(/LOADS.*PLAYS/)]);
    expect(stdout).toMatch(/^[{\d]/);
    expect(stdout).not.toMatch(/LOADS|PLAYS/);
  });

  test.each([
    ['to load', botThat("console.log('stuck'); for (;;);")],
    ['for one move', botThat('', "console.log('stuck'); for (;;);")],
  ])('tells of a bot that takes for ever %s, and hears Ctrl-C', async (task, files) => {
    const { child, output, ended } = startTilelab(command, { cwd: projectWith(files), ...heldTimers(PATIENCE) });
    await expect.poll(() => output.stderr).toContain('stuck');
    const afterWaiting = () => child.kill('SIGUSR2') && output.stderr;
    await expect.poll(afterWaiting).toContain(`note: the bot ./bot.mjs has taken over 5 seconds ${task}`);
    child.kill('SIGINT');
    const { status, signal } = await ended;
    expect([130, 'SIGINT']).toContain(status ?? signal);
  });
});

test('a stray rejection is put down to the bot that made it, though another is playing', () => {
  const cwd = projectWith({
    ...botThat("new Promise((done) => { globalThis.trip = done; }).then(() => { throw 'no'; })"),
    'other.mjs': botThat('', 'globalThis.trip?.()')['bot.mjs'],
  });
  const { stderr } = tilelab('2048 study --size 3 --threads 1 --games 1000000000 --bots ./bot.mjs,./other.mjs', {
    cwd,
  });
  expect(stderr).toContain('the bot ./bot.mjs left a promise rejected');
});

test('a bot may deal with its own rejections', () => {
  const cwd = projectWith(botThat("process.on('unhandledRejection', () => {})", "Promise.reject('no')"));
  expect(tilelab(VERBS.study, { cwd })).toMatchObject({ status: 0, stderr: '' });
});

test.skipIf(hasTypeScript)('a Node without TypeScript says what to do', () => {
  const cwd = folderWith({ 'bot.ts': "export default (): string => 'L';" });
  expect(tilelab(`${STUDY} ./bot.ts`, { cwd }).stderr).toContain('TypeScript needs Node 22.18 or later');
});
