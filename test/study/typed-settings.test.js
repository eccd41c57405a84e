// Settings as people type them.
import { expect, test } from 'vitest';
import { design, study } from '../../dist/lib/2048.js';
import { study as nodeStudy } from '../../dist/lib/node.js';
import { tilelab } from '../command.js';

const tiny = { sizes: 2, bots: ['random'], games: 1, seed: 1 };

test.each(['40-60', '40-60%', '40%-60', '40% to 60%', '40 TO 60 %', '40–60%', '0.4 — 0.6', '40%-0.6'])(
  'a win rate of %s',
  async (wantWin) => expect((await study({ ...tiny, wantWin })).wanted.win).toEqual([0.4, 0.6]),
);

test.each([
  [{ wantWin: '0-1' }, { win: [0, 1] }],
  [{ wantWin: '1-5' }, { win: [0.01, 0.05] }],
  [{ wantMoves: '1,500 to 2,000' }, { moves: [1500, 2000] }],
])('%j', async (wish, wanted) => expect((await study({ ...tiny, ...wish })).wanted).toEqual(wanted));

test.each([
  [{ wantWin: '0.5-60' }, 'give each end its %'],
  [{ wantWin: '60-140' }, 'a range of win rates'],
  [{ wantMoves: '1,50-200' }, 'a range of moves'],
  [{ wantMoves: '-200' }, 'a range of moves'],
])('%j is refused', (wish, cause) => expect(study({ ...tiny, ...wish })).rejects.toThrow(cause));

test('a comma in a list parts values unless that leaves none', async () => {
  const stopped = { signal: AbortSignal.abort() };
  const { results } = await study({ ...tiny, sizes: '2 to 3,100,1,000,2x1,000' }, stopped);
  expect(results.map(({ columns }) => columns)).toEqual([2, 3, 100, 1000, 1000]);
  const { searched } = await design({ want: 'random win=40-60', goals: '128,256,1,024–2,048' }, stopped);
  expect(searched.goals).toEqual([128, 256, 1024, 2048]);
});

test('a list of bots may hold a grouped score', () => {
  const { stdout } = tilelab('2048 study --size 2 --bots human:8,000,random --games 1 --json');
  expect(JSON.parse(stdout).results.map(({ bot }) => bot)).toEqual(['human:8,000', 'random']);
});

test('flags take grouped digits, and a repeated one counts last, with a note', () => {
  const { stdout, stderr } = tilelab(
    '2048 study --size 2 --size 3 --games 1,000 --seed 1 --goal 16 --goal 1,024 --json'.split(' '),
  );
  expect(JSON.parse(stdout).results).toMatchObject(new Array(4).fill({ games: 1000, goal: 1024 }));
  expect(stderr).toBe('note: --goal takes one value, so only the last one counts\n');
  const exact = tilelab('2048 exact --size 2 --spawn 4:1 --spawn 2:1'.split(' '));
  expect([exact.stdout, exact.stderr]).toEqual([
    expect.stringContaining('spawn odds 2:1,'),
    expect.stringContaining('--spawn'),
  ]);
});

test.each([
  ['tilelab/2048', study],
  ['tilelab/node', nodeStudy],
])('the study of %s takes size, bot and spawn', async (_, run) => {
  const { results } = await run({ size: '2x3', bot: 'greedy', spawn: '2:1', games: 1 });
  expect(results).toMatchObject([{ rows: 2, columns: 3, bot: 'greedy', spawn: '2:1' }]);
});

test('rows and columns name a size, and a plural wins over its singular', async () => {
  expect((await study({ rows: 2, columns: 3, bot: 'random', games: 1 })).results).toMatchObject([
    { rows: 2, columns: 3 },
  ]);
  expect((await study({ ...tiny, size: 3, bot: 'greedy' })).results).toMatchObject([{ rows: 2, bot: 'random' }]);
});
