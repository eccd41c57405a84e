import { spawnSync } from 'node:child_process';
import { closeSync, constants, openSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { study, writeReport } from '../../dist/lib/node.js';
import { CLI, scratchFolder, startTilelab, tilelab } from '../command.js';

const STUDY = '2048 study --size 3 --bot random --seed 1 --threads 1';
const SETTINGS = { sizes: '3', bots: ['random'], seed: 1, games: 5 };
const SAVED_STUDY = resolve('test/stored/study-format-1.json');
const GAME = resolve('examples/2048.in');

/** Runs a line of shell in a new folder, where `tilelab` is the built command. */
function shell(line, cwd = scratchFolder()) {
  const script = `tilelab() { "${process.execPath}" "${CLI}" "$@"; }; ${line}`;
  const run = spawnSync('bash', ['-c', script], { cwd, encoding: 'utf8' });
  return { ...run, cwd, read: (name) => readFileSync(join(cwd, name), 'utf8') };
}

describe('a checkpoint', () => {
  test('has one writer, even a suspended one, until that is killed', async () => {
    const cwd = scratchFolder();
    const endless = `${STUDY} --games 1000000000000 --checkpoint ck`;
    const first = startTilelab(endless, { cwd });
    await expect.poll(() => readdirSync(cwd)).toContain('ck');
    first.child.kill('SIGSTOP');
    symlinkSync('ck', join(cwd, 'link'));
    expect(tilelab(`${STUDY} --checkpoint link`, { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('link is in use by another study'),
    });
    first.child.kill('SIGKILL');
    await first.ended;
    const options = { checkpoint: join(cwd, 'ck'), signal: AbortSignal.abort() };
    await study({ ...SETTINGS, games: 1e12 }, options);
    expect(readdirSync(cwd).filter((name) => name.includes('tilelab-'))).toEqual([]);
  });

  test('that another study has taken over is no longer written', async () => {
    const checkpoint = join(scratchFolder(), 'ck');
    const onProgress = () => {
      for (const path of [`${checkpoint}.tilelab-holder`, checkpoint]) writeFileSync(path, 'theirs');
    };
    await expect(study(SETTINGS, { checkpoint, threads: 1, onProgress })).rejects.toThrow('has taken over');
    expect(readFileSync(checkpoint, 'utf8')).toBe('theirs');
  });

  test("leaves Ctrl-C to the caller's own handler", () => {
    const program = `import { study } from '${resolve('dist/lib/node.js')}';
      const stop = new AbortController();
      process.once('SIGINT', () => stop.abort());
      let presses = 0;
      const onProgress = () => presses++ || process.kill(process.pid, 'SIGINT');
      console.log((await study({ games: 1e12 }, { checkpoint: 'ck', signal: stop.signal, onProgress })).partial);`;
    const cwd = scratchFolder();
    writeFileSync(join(cwd, 'run.mjs'), program);
    expect(spawnSync(process.execPath, ['run.mjs'], { cwd, encoding: 'utf8' }).stdout).toBe('true\n');
  });

  test('has one writer within a process too', async () => {
    const options = { checkpoint: join(scratchFolder(), 'ck'), threads: 1 };
    const outcomes = await Promise.allSettled([study(SETTINGS, options), study(SETTINGS, options)]);
    expect(outcomes.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  });

  test('whose games were changed under it lists none of them', async () => {
    const cwd = scratchFolder();
    const options = { checkpoint: join(cwd, 'ck'), gamesOut: join(cwd, 'games.csv'), threads: 1 };
    const spool = join(cwd, 'ck.games');
    const onStop = () => writeFileSync(spool, readFileSync(spool).fill(0, 50, 55));
    await expect(study(SETTINGS, { ...options, onStop })).rejects.toThrow('ck.games was changed');
    expect(readdirSync(cwd)).toEqual(['ck', 'ck.games']);
    await study(SETTINGS, options);
    expect(readFileSync(options.gamesOut, 'utf8')).toMatch(/^rows.*\n(3,3,random,\d,.*\n){5}$/);
  });
});

describe('a stream', () => {
  test.each([
    ['/dev/stdout >> log', /^earlier\n.*3x3.*\nrows,columns.*\nlater\n$/s],
    ['/dev/stdout > log', /^[^,]+.*3x3.*\nrows,columns.*\nlater\n$/s],
    ['/dev/stdout | cat >> log', /^earlier\n.*3x3.*\nrows,columns.*\nlater\n$/s],
    ['/dev/stderr 2>> log', /^earlier\nrows,columns.*\nlater\n$/s],
    ['/dev/fd/7 7>> log', /^earlier\nrows,columns.*\nlater\n$/s],
  ])('--games-out %s is added to', (target, content) => {
    const run = shell(`echo earlier > log; tilelab ${STUDY} --games 2 --games-out ${target} && echo later >> log`);
    expect(run.read('log')).toMatch(content);
  });

  test('a named pipe gets more than it holds, from a reader in the same process', async () => {
    const gamesOut = join(shell('mkfifo pipe').cwd, 'pipe');
    const [text] = await Promise.all([
      readFile(gamesOut, 'utf8'),
      study({ ...SETTINGS, games: 5000 }, { gamesOut, threads: 1 }),
    ]);
    expect(text.split('\n')).toHaveLength(5002);
  });

  test.each(['no', 'a stalled'])('Ctrl-C gives up a named pipe with %s reader, and no other output', async (reader) => {
    const { cwd } = shell('mkfifo pipe');
    if (reader !== 'no') {
      const descriptor = openSync(join(cwd, 'pipe'), constants.O_RDONLY | constants.O_NONBLOCK);
      onTestFinished(() => closeSync(descriptor));
    }
    const { child, output, ended } = startTilelab(`${STUDY} --games 5000 --games-out pipe --out r.json`, { cwd });
    await expect.poll(() => output.stdout).toContain('3x3');
    child.kill('SIGINT');
    expect(await ended).toMatchObject({ status: 130, stderr: expect.stringContaining('cannot write pipe') });
    expect(readdirSync(cwd)).toEqual(['pipe', 'r.json']);
  });
});

describe('a failed output', () => {
  const links = 'ln -s /dev/full full.csv; ln -s /dev/full full.json';
  test.each([
    [
      `tilelab ${STUDY} --games 2 --games-out /dev/full --out full.csv --out r.json`,
      /dev.full: no space.*\n.*full.csv/,
    ],
    [`tilelab ${STUDY} --games 2 --out r.json > /dev/full`, /the output: no space/],
    [`ulimit -f 20; tilelab ${STUDY} --games 3000 --games-out g.csv --out r.json`, /g.csv was not written/],
    [`tilelab ${STUDY} --games 5000 --games-out >(true) --out r.json`, /closed by its reader/],
    [`tilelab 2048 report ${SAVED_STUDY} --out full.csv --out r.json`, /full.csv: no space/],
    [`tilelab 2048 fit ${GAME} --threads 1 --out full.json --json > r.json`, /full.json: no space/],
  ])('spares the others: %s', (line, cause) => {
    const run = shell(`${links}; ${line}`);
    expect(run).toMatchObject({ status: 2, stderr: expect.stringMatching(cause) });
    expect(JSON.parse(run.read('r.json'))).toHaveProperty('seed');
    expect(readdirSync(run.cwd)).toEqual(['full.csv', 'full.json', 'r.json']);
  });

  test('of generate leaves nothing in the way of another try', () => {
    const run = shell('ulimit -f 20; tilelab 2048 generate --seed 1 --out-dir p');
    expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining('larger than the system allows') });
    expect(readdirSync(join(run.cwd, 'p/data/secret'))).toEqual([]);
  });
});

test.each([
  [`${STUDY} --checkpoint run --games-out run.games`, 'run.games is named twice'],
  [`${STUDY} --games-out new.csv --out dangling.csv`, 'dangling.csv is named twice'],
  [`${STUDY} --out link.json >> mine.json`, 'for standard output and --out'],
  [`${STUDY} --bot mine.json~0.1 --out link.json`, 'would overwrite mine.json'],
  [`${STUDY} --games-out /dev/fd/7 7< mine.json`, 'not open for writing'],
  [`${STUDY} --games-out /dev/fd/5`, 'not open for writing'],
  [`${STUDY} --checkpoint pipe`, 'must be a file'],
  ["2048 design --want 'mine.json win=1%-9%' --out link.json", 'would overwrite mine.json'],
  ['2048 report --out link.json < mine.json', 'would overwrite link.json'],
  ['2048 fit mine.json --out link.json', 'would overwrite mine.json'],
  ['2048 stress --input . --save-failure mine.json -- true', 'would overwrite test.in'],
])('%s is refused before the work', (args, cause) => {
  const files = 'echo mine > mine.json; ln -s mine.json link.json; ln -s mine.json test.in; ln -s new.csv dangling.csv';
  const run = shell(`${files}; mkfifo pipe; tilelab ${args}`);
  expect(run).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
  expect([run.read('mine.json'), readdirSync(run.cwd).length]).toEqual(['mine\n', 5]);
});

test('the library refuses files that collide', async () => {
  const checkpoint = join(scratchFolder(), 'run');
  await expect(study(SETTINGS, { checkpoint, gamesOut: `${checkpoint}.games` })).rejects.toThrow('named twice');
});

const DESIGN = "2048 design --want 'random win=0-100%' --sizes 2 --goals 8 --new-tiles 1 --threads 1";

test('each verb replaces a file of its own kind, and no other', () => {
  const WRITERS = [
    [`${STUDY} --games 2 --out`, 'json', 'csv', 'html'],
    [`${DESIGN} --out`, 'json', 'csv', 'html'],
    [`${STUDY} --games 2 --games-out`, 'csv'],
    [`2048 fit ${GAME} --threads 1 --out`, 'json'],
    [`2048 review ${GAME} --goal 8 --threads 1 --out`, 'html'],
    ['2048 learn --size 2 --moves 100 --threads 1 --out', 'net'],
    ['drops campaign --levels 1 --size 3 --seed 1 --out', 'json', 'html'],
  ];
  const cwd = scratchFolder();
  const outputs = WRITERS.flatMap(([command, ...endings], at) => {
    const names = endings.map((ending) => `${at}.${ending}`);
    const write = `tilelab ${command} ${names.join(' --out ')}`;
    expect(shell(`touch ${names.join(' ')}; ${write} && ${write}`, cwd).status, write).toBe(0);
    return endings.map((ending, place) => ({ command, ending, name: names[place] }));
  });
  for (const { command, ending, name } of outputs) {
    const other = outputs.find((one) => one.ending === ending && one.name !== name)?.name ?? '0.json';
    const run = shell(`cp ${other} x.${ending}; tilelab ${command} x.${ending}`, cwd);
    expect(run, name).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('exists and is not') });
    expect(run.read(`x.${ending}`)).toBe(run.read(other));
  }
});

test.each(['2048', 'drops'])('%s stress replaces an earlier failure, and not a source file', (game) => {
  const stress = `tilelab ${game} stress --seed 1 --shrink-time 0.01 --save-failure`;
  const run = shell(
    `echo 'int main() {}' > a.cpp; for name in in in a.cpp; do ${stress} $name -- true > /dev/null; echo $?; done`,
  );
  expect([run.stdout, run.read('a.cpp')]).toEqual(['1\n1\n2\n', 'int main() {}\n']);
});

test.each(['json', 'csv', 'html'])(
  'a partial report goes beside a complete .%s, and replaces a partial one',
  async (ending) => {
    const cwd = scratchFolder();
    const [path, beside] = [`r.${ending}`, `r.partial.${ending}`].map((name) => join(cwd, name));
    const whole = await study(SETTINGS, { threads: 1 });
    const partial = { ...whole, partial: true };
    await writeReport(path, partial);
    await writeReport(path, partial);
    expect(readdirSync(cwd)).toHaveLength(1);
    const partialText = readFileSync(path, 'utf8');
    await writeReport(path, whole);
    await writeReport(path, partial);
    expect([path, beside].map((file) => readFileSync(file, 'utf8') === partialText)).toEqual([false, true]);
  },
);

test.each([
  ['study --bot zero.net', 'not a network'],
  ['study --bot zero.json', 'too large'],
  ['study --bot /dev/zero', 'too large'],
  ['study --bot long.net', 'is too long'],
  ['study --bot huge.json', 'too large'],
  ['study --checkpoint huge.json', 'not a checkpoint'],
  ['learn --from /dev/zero --out new.net', 'not a network'],
  ['report <(yes)', 'neither a study nor a design'],
])('%s is refused without being read whole', (args, cause) => {
  const network = resolve('test/stored/network-format-1.net');
  const files = `ln -s /dev/zero zero.net; ln -s /dev/zero zero.json; cp ${network} long.net; truncate -s 50G long.net huge.json`;
  expect(shell(`${files}; tilelab 2048 ${args}`)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
});

test("a stopped study's games go beside an earlier list", async () => {
  const { cwd } = shell('true');
  const gamesOut = join(cwd, 'games.csv');
  await study(SETTINGS, { gamesOut, threads: 1 });
  const complete = readFileSync(gamesOut, 'utf8');
  await study(SETTINGS, { gamesOut, threads: 1, signal: AbortSignal.abort() });
  expect(readFileSync(gamesOut, 'utf8')).toBe(complete);
  expect(readFileSync(join(cwd, 'games.partial.csv'), 'utf8')).toMatch(/^rows,columns,bot/);
});
