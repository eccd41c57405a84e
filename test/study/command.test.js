import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { projectFolder, startTilelab, tilelab } from '../command.js';

const resultsOf = (run) => {
  expect(run.stderr).toBe('');
  return JSON.stringify(JSON.parse(run.stdout).results);
};
const FIRST_MOVE_BOT =
  "import { legalMoves } from 'tilelab/2048'; export default (position) => legalMoves(position)[0];";

/** A scratch folder, and the study command run in it, on one thread unless the flags say otherwise. */
function workplace(files = {}) {
  const cwd = projectFolder();
  const path = (name) => join(cwd, name);
  for (const [name, content] of Object.entries(files)) writeFileSync(path(name), content);
  const commandOf = (flags) => `2048 study ${flags.includes('--threads') ? '' : '--threads 1 '}${flags}`;
  return {
    cwd,
    path,
    read: (name) => readFileSync(path(name), 'utf8'),
    run: (flags) => tilelab(commandOf(flags), { cwd }),
    start: (flags) => startTilelab(commandOf(flags), { cwd }),
  };
}

test('results and the list of games are the same on 1 and 2 threads', () => {
  const { run, read, cwd } = workplace();
  const flags = '--sizes 3,4x5,18 --games 400 --goal 256 --spawn 2:1 --spawn 4:20%,2:80% --seed 9 --json';
  const [one, two] = [1, 2].map((threads) => run(`${flags} --threads ${threads} --games-out ${threads}.csv`));
  expect(resultsOf(one)).toBe(resultsOf(two));
  expect(read('1.csv')).toBe(read('2.csv'));
  expect(readdirSync(cwd)).toEqual(['1.csv', '2.csv']);
  const lines = read('1.csv').trimEnd().split('\n');
  expect(lines).toHaveLength(1 + 12 * 400);
  const [, score] = /^4,5,greedy,399,(\d+),.*,"2:0.8,4:0.2",1,,doubling,,,0$/.exec(lines[8 * 400]);
  const session = tilelab(
    '2048 record --size 4x5 --bot greedy --seed 9 --game 399 --goal 256 --spawn 2:0.8,4:0.2',
  ).stdout;
  expect(tilelab('2048 replay', { input: session }).stdout).toBe(`${score}\n`);
});

test('each number of new tiles is studied in turn, and record gives its games', () => {
  const { run, read } = workplace();
  const first = run('--size 4 --bot greedy --new-tiles 1,3 --games 20 --seed 9 --json --out r.csv --games-out g.csv');
  expect(read('r.csv')).toMatch(
    /,scoreNote,newTiles,botVersion,walls,.*\n.*,1,,,doubling,,,0,,,\n.*,3,,,doubling,,,0,,,\n$/,
  );
  expect(read('g.csv')).toMatch(/^rows,.*,spawn,newTiles,walls,merge,moveLimit,goalScore,undos\n/);
  const [, score, moves] = /\n4,4,greedy,19,(\d+),(\d+),.*,3,,doubling,,,0\n$/.exec(read('g.csv')).map(Number);
  const input = tilelab('2048 record --size 4 --bot greedy --seed 9 --game 19 --new-tiles 3').stdout;
  expect(JSON.parse(tilelab('2048 replay --json', { input }).stdout)).toMatchObject({ score, moves });
  const { command } = JSON.parse(first.stdout);
  expect(command).toMatch(/ --new-tiles 1,3$/);
  expect(resultsOf(run(`${command.replace('tilelab 2048 study ', '')} --json`))).toBe(resultsOf(first));
});

test('writes each kind of report, and its command repeats the study', () => {
  const { run, read } = workplace();
  const first = run(
    '--size 3 --bot ordered --games 50 --goal none --start-tiles 1 --json --out r.json --out r.csv --out r.html',
  );
  const { command } = JSON.parse(read('r.json'));
  expect(read('r.json')).toBe(first.stdout);
  expect(read('r.csv')).toMatch(/^rows,columns,bot,.*,score\.mean,.*\n3,3,ordered,.*\n$/);
  expect(read('r.html')).toContain(command);
  expect(resultsOf(run(`${command.replace('tilelab 2048 study ', '')} --json`))).toBe(resultsOf(first));
});

test.each([
  ['--sizes 1', '--sizes'],
  ['--sizes 6-3', 'small to large'],
  ['--spawn 2:0.5,4:0.4', 'sum to 0.9'],
  ['--spawn 3:1', '--spawn'],
  ['--new-tiles 0-2', '--new-tiles'],
  ['--goal 1000', '--goal: the goal must be a power of two'],
  ['--goal 4', '--goal: the goal must be larger than every new tile'],
  ['--sizes 4,2 --start-tiles 5', '--start-tiles'],
  ['--bots random,clever', 'nknown bot "clever"'],
  ['--bots expectimax:0', '--bots'],
  ['--bots greedy~2', 'mistake rate'],
  ['--bots ./missing.js', 'cannot load the bot ./missing.js: no such file'],
  ['--games 0', '--games'],
  ['--seed 4294967296', '--seed'],
  ['--want-win 0.2-60', '--want-win'],
  ['--out report.pdf', '--out'],
  ['--out nowhere/report.html', 'cannot write nowhere/report.html'],
  ['--games-out=', 'is empty'],
  ['--checkpoint a.json --out a.json', 'named twice'],
])('refuses %s before any game', (flags, cause) => {
  const { run, cwd } = workplace();
  expect(run(`--games 1000000000000 ${flags}`)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(cause),
  });
  expect(readdirSync(cwd)).toEqual([]);
});

describe("a user's bot", () => {
  test('plays, with its log kept out of the results', () => {
    const { run } = workplace({ 'mine.mjs': `console.log('hello'); setInterval(() => {}, 1000); ${FIRST_MOVE_BOT}` });
    const { stdout, stderr } = run('--size 3 --bots ./mine.mjs,./mine.mjs~0.5 --games 30 --threads 2 --json');
    expect(stderr).toContain('hello');
    expect(JSON.parse(stdout).results).toMatchObject([
      { bot: './mine.mjs', botHash: expect.stringMatching(/^[\da-f]{64}$/), lost: 30 },
      { lost: 30 },
    ]);
  });

  test.each([
    ["() => 'L'", /played "L" where the legal moves were/],
    ["() => { throw new Error('oops') }", /threw Error: oops/],
    ["async () => 'L'", /returned a promise/],
  ])('%s stops the study, and record shows its game', (bot, cause) => {
    const { run, cwd } = workplace({ 'bad.mjs': `export default ${bot}` });
    const { status, stdout, stderr } = run('--size 4 --bot ./bad.mjs --goal none');
    expect([status, stdout, stderr]).toEqual([2, '', expect.stringMatching(cause)]);
    const again = tilelab(/tilelab (2048 record .*)/.exec(stderr)[1], { cwd });
    expect(again).toMatchObject({ status: 2, stderr });
    const { moves } = JSON.parse(tilelab('2048 replay --json', { input: again.stdout }).stdout);
    expect(stderr).toContain(`on move ${moves + 1} of game`);
  });

  test('that fails late leaves the games before it printed, and the last report as it was', () => {
    const late = 'let asked = 0; export default (position) => (++asked > 2000 ? null : first(position));';
    const files = {
      'late.mjs': `import first from './mind.mjs'; ${late}`,
      'mind.mjs': FIRST_MOVE_BOT,
    };
    const { run, path } = workplace(files);
    run('--size 2 --bot random --games 3 --out out.csv');
    const old = readFileSync(path('out.csv'), 'utf8');
    const { status, stdout, stderr } = run('--size 3 --bot ./late.mjs --seed 1 --json --out out.csv');
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^error: .*late\.mjs/m)]);
    const { partial, results } = JSON.parse(stdout);
    expect([partial, results[0].games > 0, readFileSync(path('out.csv'), 'utf8')]).toEqual([true, true, old]);
  });

  test('is told apart from another with the same content', () => {
    const shell = "export { default } from './mind.mjs';";
    const { run, path } = workplace({ 'bot.mjs': shell, 'mind.mjs': FIRST_MOVE_BOT });
    mkdirSync(path('b'));
    writeFileSync(path('b/bot.mjs'), shell);
    writeFileSync(path('b/mind.mjs'), FIRST_MOVE_BOT.replace('[0]', '.at(-1)'));
    const lastRow = (bots) =>
      JSON.parse(run(`--size 3 --games 9 --seed 1 --json --bots ${bots}`).stdout).results.at(-1);
    const second = lastRow('b/bot.mjs');
    expect(lastRow('./bot.mjs,b/bot.mjs')).toEqual(second);
    expect(lastRow('./bot.mjs').score).not.toEqual(second.score);
  });

  test('cannot end its thread', () => {
    const { run } = workplace({ 'quits.mjs': 'export default () => process.exit(0)' });
    expect(run('--size 3 --bot ./quits.mjs --threads 2')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('may not call process.exit'),
    });
  });

  test('that never answers does not keep Ctrl-C waiting', async () => {
    const { start, path } = workplace({ 'stuck.mjs': "export default () => { console.log('stuck'); for (;;); }" });
    const { child, output, ended } = start('--size 4 --bots greedy,./stuck.mjs --out r.json');
    await expect.poll(() => output.stderr).toContain('stuck');
    child.kill('SIGINT');
    expect(await ended).toMatchObject({ status: 130, stdout: expect.stringMatching(/^PARTIAL.*4x4 +greedy +[1-9]/s) });
    expect(JSON.parse(readFileSync(path('r.json'), 'utf8')).partial).toBe(true);
  });
});

describe('a checkpoint', () => {
  const SMALL = '--sizes 3,4 --goal 128 --threads 2 --json';
  const savedGames = (path) =>
    existsSync(path) ? Number(/"tally":\{"games":(\d+)/.exec(readFileSync(path, 'utf8'))[1]) : 0;

  test.each(['SIGINT', 'SIGKILL'])('carries on after %s, with its own seed', async (signal) => {
    const { run, start, path, read } = workplace();
    const flags = '--size 5 --bot greedy --json';
    const { child, ended } = start(`${flags} --games 1000000000 --seed 4 --checkpoint c --games-out a.csv`);
    await expect.poll(() => savedGames(path('c'))).toBeGreaterThan(0);
    child.kill(signal);
    await ended;
    const games = savedGames(path('c')) + 1000;
    const resumed = run(`${flags} --games ${games} --checkpoint c --games-out a.csv`);
    const whole = run(`${flags} --games ${games} --seed 4 --games-out b.csv`);
    expect(resultsOf(resumed)).toBe(resultsOf(whole));
    expect(read('a.csv')).toBe(read('b.csv'));
    const movesPlayed = ({ stdout }) => JSON.parse(stdout).timing.seconds * JSON.parse(stdout).timing.movesPerSecond;
    expect(movesPlayed(resumed)).toBeLessThan(1000 * 1100);
  });

  let made;
  /** The files of a study of 300 games, and what one of 500 gives. Each damage starts from a copy. */
  function undamaged() {
    if (made) return made;
    const { run, path, read } = workplace();
    run(`${SMALL} --seed 2 --games 300 --checkpoint c --games-out a.csv`);
    const saved = Object.fromEntries(['c', 'c.games', 'a.csv'].map((name) => [name, readFileSync(path(name))]));
    const whole = resultsOf(run(`${SMALL} --seed 2 --games 500 --games-out b.csv`));
    made = { saved, whole, games: read('b.csv') };
    return made;
  }

  test.each([
    ['its end torn off', (path) => truncateSync(path('c'), statSync(path('c')).size - 40)],
    ['its first line torn', (path) => truncateSync(path('c'), 30)],
    ['half a line added', (path) => appendFileSync(path('c'), '{"row":0,"tal')],
    ['its games torn', (path) => truncateSync(path('c.games'), statSync(path('c.games')).size >> 1)],
    ['its games gone', (path) => truncateSync(path('c.games'))],
  ])('with %s still gives the whole study', (_damage, damage) => {
    const { saved, whole, games } = undamaged();
    const { run, path, read } = workplace(saved);
    damage(path);
    expect(resultsOf(run(`${SMALL} --seed 2 --games 500 --checkpoint c --games-out a.csv`))).toBe(whole);
    expect(read('a.csv')).toBe(games);
  });

  test('from anything else is refused and left untouched', () => {
    const { run, path, read } = workplace({ 'mine.mjs': FIRST_MOVE_BOT, notes: 'my notes\n' });
    const flags = '--size 3 --bot ./mine.mjs --games 10 --seed 1 --checkpoint c';
    run(flags);
    const saved = read('c');
    const expectRefusal = (more, cause) =>
      expect(run(`${flags} ${more}`)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
    expectRefusal('--seed 2', 'another seed');
    expectRefusal('--goal 64', 'another goal');
    expectRefusal('--new-tiles 2', 'another number of new tiles');
    expectRefusal('--size 4', 'other sizes');
    expectRefusal('--games 5', 'already holds 10 games');
    expectRefusal('--checkpoint notes', 'is not a checkpoint');
    writeFileSync(path('later'), saved.replace('"format":1', '"format":2'));
    expectRefusal('--checkpoint later', 'format 2');
    appendFileSync(path('mine.mjs'), '// edited');
    expectRefusal('--json', 'another version of the bot');
    expect([read('c'), read('notes')]).toEqual([saved, 'my notes\n']);
  });
});

test('a closed pipe does not cost a study its files', async () => {
  const { start, cwd } = workplace();
  const { child, ended } = start('--sizes 3-12 --games 2 --json --out r.json --games-out games.csv');
  child.stdout.destroy();
  expect(await ended).toMatchObject({ status: 0, stderr: '' });
  expect(readdirSync(cwd)).toEqual(['games.csv', 'r.json']);
});

test('a study that would take days says so at the start', async () => {
  const { output } = workplace().start('--size 100 --bot greedy --goal none --max-moves 1000000000 --games 100000');
  await expect.poll(() => output.stderr).toMatch(/this study has at least [\d,]+ (days|years) left/);
});
