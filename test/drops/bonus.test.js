import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { chainBonus, parseBonus } from '../../src/drops/bonus.js';
import { commandOf } from '../../src/drops/report/wording.js';
import { isFreeToCut, mostBonusOf } from '../../src/drops/solver/bonus-bounds.js';
import {
  campaign,
  campaignLevel,
  click,
  makeBoard,
  makeCases,
  parseBoard,
  parseCases,
  rate,
  replay,
} from '../../src/entries/drops.js';
import { refusal, tilelab } from '../command.js';
import { dropsByBursts, expectClearing, randomBonus, randoms } from './brute-force.js';

const CHYOK = { bonus: '3,6,9,12,15,18,20,22,23,...', clearBonus: 2 };
/** One click bursts its four blobs, and leaves 4 drops before any bonus. */
const CASE = '2 5 5 1\n44\n44\n0 0\n';
const tanks = (text, options) => Array.from(replay(text, options), ({ tank }) => tank);
const bonusIn = ({ bonus, clearBonus }) => ({ bonus, clearBonus });

test.each([
  [{}, [1, 1, 2, 2, 7, 7, 8, 8, 8, 9]],
  [CHYOK, [2, 2, 3, 3, 8, 9, 9, 10, 11, 12]],
  [{ bonus: '3,5,...', clearBonus: 0 }, [0, 0, 1, 2, 9, 9, 10, 10, 11, 11]],
  [{ bonus: ' 4 … ' }, [1, 1, 1, 2, 5, 6, 6, 6, 6, 7]],
  [{ bonus: '2, 20' }, [1, 2, 2, 2, 2, 3, 3, 3, 3, 3]],
  [{ bonus: 'none' }, [1, 1, 1, 1, 1, 1, 1, 1, 1, 1]],
])('%j pays for chains of 1, 2, 3, 5 and 19 to 24 bursts that clear the field', (bonus, drops) => {
  const earned = [1, 2, 3, 5, 19, 20, 21, 22, 23, 24].map((side) => {
    const board = Array.from({ length: side }, (_, row) => new Array(side).fill(row === 0 ? 4 : 0));
    return click({ board, tank: 1, burst: 5, rules: 'arcade', ...bonus }, 0, 0).state.tank;
  });
  expect(earned).toEqual(drops);
});

test("the solver's facts about a bonus equal those found by trying every split", () => {
  const longest = 50;
  const property = fc.property(randoms, (random) => {
    const settings = randomBonus(random);
    const [bonus, drops] = [parseBonus(settings), dropsByBursts(settings.bonus, 2 * longest)];
    const mostBonus = mostBonusOf(bonus);
    const most = [];
    for (let count = 0; count <= longest; count++) {
      most.push(Math.max(drops[count], ...most.slice(1).map((part, at) => part + most[count - at - 1])));
      const isFree = drops.slice(0, longest).every((rest, at) => drops[count] + rest >= drops[count + at]);
      const found = [chainBonus(bonus, count), mostBonus(count), isFreeToCut(bonus, count)];
      expect(found).toEqual([drops[count], most[count], isFree]);
    }
  });
  fc.assert(property, { numRuns: 100 });
});

test.each([
  ...['', '...', '3,,6', '3,...,9', '3 6', '2.5', '-3', 'some', 4, [3, 6], null].map((bonus) => [
    { bonus },
    /a list like/,
  ]),
  [{ bonus: '0,3' }, /from 1 to 1000000, not 0/],
  [{ bonus: '3,3' }, /must rise, but 3 follows 3/],
  [{ bonus: '6,3,...' }, /must rise, but 3 follows 6/],
  [{ bonus: Array.from({ length: 101 }, (_, at) => at + 1).join() }, /may list 100 numbers, not 101/],
  [{ clearBonus: -1 }, /the clear bonus must be a whole number/],
  [{ clearBonus: '2' }, /the clear bonus must be a whole number/],
])('%j is refused', (bonus, cause) => {
  expect(refusal(() => click({ board: [[4]], tank: 1, burst: 5, rules: 'arcade', ...bonus }, 0, 0))).toMatch(cause);
  expect(refusal(() => parseBoard('4', bonus))).toMatch(cause);
  expect(refusal(() => tanks('', bonus))).toMatch(cause);
});

describe('a board', () => {
  test('is saved with its bonus, unless that is the usual one', () => {
    expect(makeBoard(parseBoard('4', { bonus: '4, 8...', clearBonus: 0 }))).toBe(
      '# rules arcade, burst 5, tank 10, bonus 4,8,..., clear bonus 0\n4\n',
    );
    for (const bonus of ['3,...', '3,6,9,...'])
      expect(parseBoard('4', { bonus, clearBonus: 1 })).toStrictEqual(parseBoard('4'));
    const property = fc.property(randoms, (random) => {
      const state = parseBoard('41/03', randomBonus(random));
      expect([parseBoard(makeBoard(state)), parseBoard(JSON.stringify(state))]).toEqual([state, state]);
    });
    fc.assert(property, { numRuns: 50 });
  });

  test.each([
    ['Bonus: 3, 5, ...', { bonus: '3,5,...' }],
    ['# bonus=none clear-bonus=2', { bonus: 'none', clearBonus: 2 }],
    ['clearBonus: 3', { clearBonus: 3 }],
    ['# bonus 2,4, 10 drops left', { bonus: '2,4' }],
    ['# rules arcade; bonus 4;8;...;;', { bonus: '4,8,...' }],
    ['Bonus 2', {}],
    ['# bonus level, tank 3', {}],
  ])('under %j has the bonus %j', (words, bonus) => {
    expect(bonusIn(parseBoard(`${words}\n41\n03\n`))).toEqual(bonus);
  });

  test.each([
    ['# rules arcade, bonus lots', /^1: .*give --bonus/],
    ['# bonus 3,x', /^1: .*give --bonus/],
    ['# rules arcade, clear bonus big', /^1: .*give --clear-bonus/],
    ['# bonus 5,3', /^1: .*must rise/],
    ['# rules judge, bonus 4,...', /^1: the judge's rules give no bonus/],
  ])('under %j is refused', (words, cause) => {
    expect(refusal(() => parseBoard(`${words}\n41\n03\n`))).toMatch(cause);
  });

  test('yields to the options, and takes the default bonus only if it names no rules', () => {
    const text = makeBoard(parseBoard('4', CHYOK));
    expect(bonusIn(parseBoard(text, { bonus: '3,6,...' }))).toEqual({ clearBonus: 2 });
    expect(bonusIn(parseBoard(text, { rules: 'judge' }))).toEqual({});
    expect(bonusIn(parseBoard('tank 3\n4', { defaults: CHYOK }))).toEqual(CHYOK);
    expect(bonusIn(parseBoard('# rules arcade\n4', { defaults: CHYOK }))).toEqual({});
  });
});

describe('a case', () => {
  test.each([
    ['# rules arcade, bonus 1,..., clear bonus 3', 11],
    ['#Rules: Arcade bonus=2,4 clear-bonus=0', 6],
    ['"# rules arcade";" bonus 1";2;...;;', 9],
    ['# rules arcade\n# bonus none', 5],
    ['# clear bonus 5\n# rules arcade', 10],
    ['# rules arcade, burst 5, tank 10, bonus 1,..., clear bonus 3', 11],
    ['# rules arcade, burst 5, tank 10', 6],
    ['# rules judge, burst 5, tank 10', 4],
    ['# bonus none', 5],
    ['# bonus 3,6,...', 6],
    ['# tank 10, bonus 9', 5],
    ['# rules arcade\n# Bonus 9\n# bonus round', 6],
  ])('under %j leaves %i drops, as does the next', (comment, tank) => {
    expect(tanks(`${comment}\n${CASE}${CASE}`)).toEqual([tank, tank]);
  });

  test('keeps its bonus if the input comes a byte at a time', () => {
    const bytes = new TextEncoder().encode(`# rules arcade, bonus 1,2,4, clear bonus 10\n${CASE}`);
    expect(tanks(Array.from(bytes, (byte) => Uint8Array.of(byte)))).toEqual([17]);
  });

  test('is read with its bonus, which yields to the options', () => {
    const text = makeCases(parseCases(CASE), CHYOK);
    expect(parseCases(text)).toMatchObject([{ rules: 'arcade', ...CHYOK }]);
    expect([{}, { bonus: 'none' }, { rules: 'judge' }].flatMap((given) => tanks(text, given))).toEqual([7, 6, 4]);
  });

  test.each([
    ['# rules arcade, bonus lots', {}, /^2: a bonus is stated like/],
    ['# rules arcade, bonus 4,8, bonus 5', {}, /^2: a bonus is stated like/],
    ['# rules arcade, bonus 5,3', {}, /^2: .*must rise/],
    ['# rules judge, clear bonus 2', {}, /^2: the judge's rules give no bonus/],
    ['# rules judge\n# bonus 2,4', {}, /^3: the judge's rules give no bonus/],
    ['# rules arcade, burst 5, tank 10, bonus lots', {}, /^2: a bonus is stated like/],
    ['# rules judge', { bonus: 'none' }, /the judge's rules give no bonus/],
  ])('under %j with the options %j is refused', (comment, options, cause) => {
    expect(refusal(() => tanks(`\n${comment}\n${CASE}`, options))).toMatch(cause);
  });
});

test('the model player has the bonus', async () => {
  // The first chain bursts two blobs, and the third blob needs another click.
  const rated = (bonus) => rate(parseBoard('440/000/004', { tank: 1, bonus }), { seed: 1 });
  expect(await rated('3,6,...')).toMatchObject({ clearRate: { value: 0 }, status: 'impossible' });
  expect(await rated('1,...')).toMatchObject({ clearRate: { value: 1 }, clicks: 2 });
});

test.each(['1,...', CHYOK.bonus])('under %s, a large field is proved impossible for all clicks', async (bonus) => {
  const board = Array.from({ length: 12 }, () => new Array(12).fill(1));
  board[0][0] = 4;
  const rating = await rate({ board, tank: 2, burst: 5, rules: 'arcade', bonus }, { seed: 1 });
  expect(rating).toMatchObject({ status: 'impossible', blobClicksOnly: false });
});

test.each(['4,8,...', 'none', '1,...'])('a campaign under %s states it, and its solutions hold', async (bonus) => {
  const { settings, levels } = await campaign({
    levels: 2,
    size: 4,
    clearRate: '30%-80%',
    seed: 1,
    bonus,
    clearBonus: 2,
  });
  expect(commandOf(settings)).toContain(`--bonus ${bonus} --clear-bonus 2`);
  for (const level of levels) {
    expect(level).toMatchObject({ bonus, clearBonus: 2 });
    expectClearing(level, { clicks: level.solution }, true);
  }
  expect(campaignLevel({ ...settings, tank: 3 }, 1)).toMatchObject({ bonus, clearBonus: 2 });
});

test('the verbs take the flags, and pass the bonus on', () => {
  const flags = '--bonus 2,... --clear-bonus 3';
  expect(tilelab(`drops replay ${flags}`, { input: CASE }).stdout).toBe('9\n00\n00\n');
  const level = tilelab(`drops level --clicks 2 --size 3 --seed 1 ${flags}`).stdout;
  const solved = tilelab('drops solve --json', { input: level }).stdout;
  expectClearing(parseBoard(level), JSON.parse(solved), true);
  const rated = tilelab('drops rate --json --clear-bonus 0', { input: solved }).stdout;
  expect(JSON.parse(rated)).toMatchObject({ bonus: '2,...', clearBonus: 0, clicks: 2 });
  for (const [command, cause] of [
    ['drops solve --bonus 6,3', /--bonus.*must rise/],
    ['drops replay --rules judge --clear-bonus 2', /judge's rules give no bonus/],
  ])
    expect(tilelab(command, { input: CASE })).toMatchObject({ status: 2, stderr: expect.stringMatching(cause) });
});
