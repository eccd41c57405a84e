// A study claims no more than its games show.
import { parseHTML } from 'linkedom';
import { describe, expect, test } from 'vitest';
import { fitsTable, fitsVerdict, makeHtmlReport, makeTextReport, parseReport, study } from '../../dist/lib/2048.js';

const greedy = { sizes: 4, bots: ['greedy'], games: 2000, seed: 1 };

describe('capped games', () => {
  const capped = study({ ...greedy, maxMoves: 150, wantWin: '10%-35%' });

  test('make a rate a lower bound, and no firm fit', async () => {
    const { fits } = await capped;
    expect(fits).toMatchObject([{ goal: 256, lowerBound: true, match: 'borderline' }]);
    const [{ tiles }] = (await study(greedy)).results;
    expect(tiles.find(({ tile }) => tile === 256).rate.low).toBeGreaterThan(0.35);
  });

  test('are marked in the text', async () => {
    const text = makeTextReport(await capped);
    expect(text).toMatch(/4x4 +greedy +2,000 +[\d,]+ +≥ 0% /);
    expect(text).toMatch(/256 +≥ 25\.3% +≥ [\d.]+ ± [\d.]+ +borderline/);
    expect(fitsVerdict(await capped)).toContain('needs a higher cap on moves');
  });

  test('are marked in the charts', async () => {
    const { document } = parseHTML('<html></html>');
    expect(await makeHtmlReport(await capped, document)).toContain('>≥25</text>');
  });

  test('leave a tile that all games reached firm', async () => {
    const { fits } = await study({ ...greedy, maxMoves: 150, wantWin: '99%-100%' });
    expect(fits[0]).toMatchObject({ goal: 8, match: 'yes' });
  });
});

test.each([
  [29, 'borderline'],
  [30, 'yes'],
])('%i games that all fit give %s', async (games, match) => {
  const { fits } = await study({ ...greedy, games, goal: 16, wantMoves: '1-100' });
  expect(fits.map((fit) => fit.match)).toEqual([match, match]);
});

test('a goal that no game reached fits a wanted rate of 0', async () => {
  const found = await study({ ...greedy, wantWin: '0-1%' });
  expect(found.fits.at(-1)).toMatchObject({ goal: 2048, winRate: { value: 0 }, match: 'yes' });
  expect(fitsTable(found).rows[0].slice(2)).toEqual(['2048', '0% (0-0.2)', '-', 'yes']);
  expect(makeTextReport(parseReport(JSON.stringify(found)))).toBe(makeTextReport(found));
});

test('no games show nothing', async () => {
  const stopped = await study({ ...greedy, wantWin: '20%-60%' }, { signal: AbortSignal.abort() });
  expect(fitsVerdict(stopped)).toBe('No game was finished, so it is not known what gives a win rate of 20% to 60%.');
});

test('a report puts the fits for the goal first and announces smaller goals, while the JSON keeps its order', async () => {
  const found = await study({ ...greedy, sizes: '4-5', games: 200, wantWin: '30%-70%' });
  expect(found.fits.map(({ goal }) => goal)).toEqual([256, 2048]);
  expect(fitsTable(found).rows.map((row) => row[2])).toEqual(['2048', '256']);
  expect(fitsVerdict(found)).toContain('first with the goal 2048 and then with smaller goals');
  expect(fitsVerdict({ ...found, fits: found.fits.slice(0, 1) })).toMatch(
    /^Nothing .* goal 2048\. These do with a smaller/,
  );
});
