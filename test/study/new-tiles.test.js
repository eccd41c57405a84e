import { parseHTML } from 'linkedom';
import { expect, test } from 'vitest';
import {
  createBot,
  createRandom,
  drawCharts,
  hint,
  InputError,
  makeTextReport,
  Playthrough,
  replay,
  spawn,
  study,
} from '../../src/entries/2048.js';
import { makeJob, parseJob } from '../../src/study/games/node/redis/jobs.js';
import { parseNewTiles } from '../../src/study/games/ranges.js';
import { checkRow } from '../../src/study/games/setup.js';

const at = (...board) => ({ board, score: 0, moves: 0 });

test('spawn adds tiles one after another, and draws nothing for one without room', () => {
  const position = at([0, 8], [0, 0]);
  const [together, inTurn] = [createRandom(5), createRandom(5)];
  const steps = [{ position }];
  while (steps.length <= 3) steps.push(spawn(steps.at(-1).position, {}, inTurn));
  expect(spawn(position, { newTiles: 5 }, together)).toEqual({
    position: steps[3].position,
    tile: steps[1].tile,
    moreTiles: [steps[2].tile, steps[3].tile],
  });
  expect(together.save()).toEqual(inTurn.save());
  expect(Object.keys(spawn(steps[2].position, { newTiles: 5 }, together))).toEqual(['position', 'tile']);
});

test.each([0, 101, 1.5, '2'])('spawn refuses %j new tiles', (newTiles) => {
  expect(() => spawn(at([0, 0], [0, 0]), { newTiles }, createRandom(1))).toThrow(/new tiles .* from 1 to 100/);
});

test('a playthrough is rebuilt from its keys, and its session holds every tile', () => {
  let game = Playthrough.start({ size: '3x5', newTiles: 3, seed: 2 });
  const moves = [];
  for (const key of 'LDRU'.repeat(6)) {
    const played = game.play(key);
    if (played) moves.push(played.move);
    game = played?.game ?? game;
  }
  expect(moves[0].moreTiles).toHaveLength(2);
  expect(game.session().moves).toStrictEqual(moves);
  expect(replay(game.session())).toMatchObject(game.position);
});

test('a hint and a bot expect the new tiles', () => {
  const random = createRandom(3);
  const positions = Array.from({ length: 30 }, () =>
    at(...[0, 1, 2].map((row) => [0, 1, 2].map((column) => (row === column ? 0 : 2 << random.below(5))))),
  );
  const hinted = (newTiles) => positions.map((position) => hint(position, { bot: 'expectimax:2', newTiles }).move);
  const bot = createBot('expectimax:2', { newTiles: 3 });
  expect(positions.map((position) => bot(position, random))).toEqual(hinted(3));
  expect(hinted(3)).not.toEqual(hinted(1));
});

test('a list of new tiles has numbers and ranges', () => {
  expect(parseNewTiles('6, 1-3,2')).toEqual([6, 1, 2, 3]);
  for (const text of ['', '0', '3-1', '1-101', '1,,2', 'two', '1-'])
    expect(() => parseNewTiles(text)).toThrow(InputError);
});

test('results, fits and reports tell the numbers of new tiles apart', async () => {
  const settings = { sizes: '4', bots: ['greedy'], games: 20, seed: 1, goal: 64, wantWin: '0-1' };
  const [both, two] = [await study({ ...settings, newTiles: '1-2' }), await study({ ...settings, newTiles: 2 })];
  expect(both.results.map(({ newTiles }) => newTiles)).toEqual([1, 2]);
  expect(both.results[1]).toEqual(two.results[0]);
  expect(both.fits.filter(({ newTiles }) => newTiles === 2)).toEqual(two.fits);
  expect(two.fits.map(({ goal }) => goal)).toEqual([8, 16, 32, 64]);
  expect(makeTextReport(two)).toMatch(/^Goal 64, spawn odds 2:0.9,4:0.1, 2 new tiles a move, seed 1\n/);
  expect(makeTextReport(both)).toMatch(/size +new tiles +bot .*\n4x4 +1 +greedy.*\n4x4 +2 +greedy/);
  const [{ legend }] = await drawCharts(both, parseHTML('<html></html>').document);
  expect(legend.map(({ name }) => name)).toEqual(['greedy (1 new tile)', 'greedy (2 new tiles)']);
});

test('a job keeps its number of new tiles', () => {
  const jobs = [1, 2].map((newTiles) =>
    makeJob('mine', { setup: checkRow({ newTiles }, 'random').setup, seed: 1, first: 0, count: 1, listGames: false }),
  );
  for (const job of jobs) expect(parseJob(job, [])).toEqual(job.shard);
  expect(() => parseJob({ ...jobs[1], format: 2 }, [])).toThrow(/the job has format "2"/);
});
