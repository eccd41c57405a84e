import { existsSync, readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createJudge, plainJudge } from '../../src/2048/bots/people/judge.js';
import { drawMove } from '../../src/2048/bots/people/judgement.js';
import { modelScoring, STYLES } from '../../src/2048/bots/people/styles.js';
import { checkBot } from '../../src/2048/bots/table.js';
import { KEYS } from '../../src/2048/rules/move.js';
import { checkSettings } from '../../src/2048/rules/settings.js';
import { sizeOf } from '../../src/2048/rules/size.js';
import { ranksOf } from '../../src/2048/rules/tiles.js';
import { runPaced } from '../../src/core/pacing.js';
import { createShardPlayer, hint, legalMoves, parseSession, record, replay, study } from '../../src/entries/2048.js';
import { agreementOf } from '../../src/study/fit/choices.js';
import { rulesOf } from '../../src/study/fit/rule-sets.js';
import { refusal } from '../command.js';
import { skipUnless } from '../skip.js';

const PEOPLE = '../shared/cases/2048/people';
const keysOf = ({ moves }) => moves.map(({ key }) => key).join('');

const side = fc.constantFrom(2, 3, 4, 5, 8, 17);
const boards = fc
  .tuple(side, side, fc.constantFrom([0, 0, 0, 1, 2], [0, 1, 2, 3], [1, 2, 3, 4, 5, 6], [0, 1, 5, 11, 12, 30]))
  .chain(([rows, columns, ranks]) => {
    const tile = fc.constantFrom(...ranks.map((rank) => rank && 2 ** rank));
    const row = fc.array(tile, { minLength: columns, maxLength: columns });
    return fc.array(row, { minLength: rows, maxLength: rows });
  })
  .filter((board) => board.flat().some(Boolean));

test("the kernel's features and ratings equal the plain ones", () => {
  const settings = fc.record({
    spawn: fc.constantFrom('2:0.9,4:0.1', '8:0.5,16:0.5'),
    newTiles: fc.constantFrom(1, 3),
  });
  fc.assert(
    fc.property(boards, settings, fc.constantFrom(2, 12), (board, given, skill) => {
      const rules = checkSettings({ ...given, ...sizeOf(board) });
      const [tuned, plain] = [createJudge, plainJudge].map((create) =>
        create({ style: STYLES.recorded, skill }, rules),
      );
      const ranks = ranksOf(board, rules.merge);
      const withoutSign = (values) => Array.from(values, (value) => value + 0);
      expect(withoutSign(tuned.features(ranks))).toEqual(withoutSign(plain.features(ranks)));
      const ratings = [...tuned.rate(ranks)];
      expect(ratings).toEqual([...plain.rate(ranks)]);
      expect(KEYS.filter((_, at) => ratings[at] > -Infinity)).toEqual(legalMoves({ board }));
    }),
    { numRuns: 150 },
  );
});

test('a move is drawn with odds of e to the power of its rating', () => {
  const ratings = [1000 + Math.log(5), -Infinity, 1000 + Math.log(3), 1000 + Math.log(2)];
  const shares = [0, 0.499, 0.501, 0.799, 0.801, 1 - 2 ** -32];
  expect(shares.map((share) => KEYS[drawMove(ratings, share)]).join('')).toBe('LLUUDD');
  expect([0, 1 - 2 ** -32].map((share) => drawMove([-Infinity, 0, -500, -Infinity], share))).toEqual([1, 1]);
});

test.each([
  ['human:casual', { size: 4 }, [16604, 996]],
  ['human:expert~0.01', { size: '4x5', newTiles: 2, spawn: '2:0.7,4:0.3' }, [49008, 974]],
])('%s keeps its seeded game', (bot, settings, pinned) => {
  const { score, moves } = replay(record({ ...settings, bot, goal: null, seed: 7, game: 0 }));
  expect([score, moves]).toEqual(pinned);
});

test('a game of larger tiles is the usual game with other labels', () => {
  const played = (spawn) => keysOf(record({ bot: 'human:expert', spawn, maxMoves: 300, goal: null, seed: 1, game: 0 }));
  expect(played('64:0.9,128:0.1')).toBe(played('2:0.9,4:0.1'));
});

test('players of different fields take turns without disturbing each other', () => {
  const small = createJudge(modelScoring(8000, 'keeper'), checkSettings({ size: 2 }));
  const before = [...small.rate(Uint8Array.of(1, 1, 3, 0))];
  const { moves } = record({ bot: 'human:expert', size: 1000, maxMoves: 5, seed: 1, game: 0 });
  expect([moves.length, [...small.rate(Uint8Array.of(1, 1, 3, 0))]]).toEqual([5, before]);
});

test.each([
  ['human:2000', 2000, 400],
  ['human:5300', 5300, 300],
  ['human:regular', 14_000, 200],
  ['human:expert', 50_000, 50],
  ['human:casual:planner', 8000, 200],
  ['human:casual:grabber', 8000, 200],
  ['human:casual:keeper', 8000, 200],
  ['human:casual:mccallum', 8000, 200],
  ['human:casual:verse-3x3', 8000, 200],
])('%s scores about %i', async (bot, score, games) => {
  const { results } = await study({ sizes: [4], bots: [bot], games, goal: null, seed: 1 });
  const { low, high } = results[0].score;
  expect([low < 1.04 * score, high > 0.96 * score], `${low} to ${high}`).toEqual([true, true]);
});

test.for([8000, 50_000])("human:%i names 68% of people's moves", async (score, context) => {
  skipUnless(existsSync(PEOPLE), `there is no ${PEOPLE}`, context);
  const games = readdirSync(PEOPLE).flatMap((name) =>
    name.endsWith('.in') ? [parseSession(readFileSync(`${PEOPLE}/${name}`))] : [],
  );
  const steps = agreementOf(modelScoring(score, 'recorded'), games, rulesOf(games, {}));
  const { agreed, choices } = await runPaced(steps, () => {});
  expect(agreed / choices).toBeGreaterThan(0.68);
});

test('the made-up styles differ in their favourites', () => {
  const bots = ['human:casual', ...checkBot('human:casual').person.otherStyles.slice(0, 3)];
  const game = record({ bot: 'human:casual', maxMoves: 200, seed: 2, game: 0 });
  const favourites = bots.map((bot) =>
    Array.from({ length: 50 }, (_, step) => {
      const values = Object.values(hint(replay({ ...game, moves: game.moves.slice(0, 4 * step) }), { bot }).values);
      return values.indexOf(Math.max(...values.map((value) => value ?? -Infinity)));
    }),
  );
  for (const [at, own] of favourites.entries()) {
    for (const other of favourites.slice(at + 1))
      expect(own.filter((move, step) => move !== other[step]).length).toBeGreaterThan(2);
  }
});

describe('names', () => {
  test.each([
    ['human:casual~0.1', 'casual player', 8000, ['human:8000:planner', 'human:8000:grabber', 'human:8000:keeper']],
    [
      'human:6000:grabber',
      'player who scores 6,000 (grabber style)',
      6000,
      ['human:6000', 'human:6000:planner', 'human:6000:keeper'],
    ],
  ])('%s stands for a person', (name, label, classicScore, others) => {
    const sources = ['auger', 'jongsh', 'mccallum', 'oispahalla', 'verse-2x4', 'verse-3x3'];
    const otherStyles = [...others, ...sources.map((source) => `human:${classicScore}:${source}`)];
    expect(checkBot(name).person).toEqual({ label, classicScore, movesPerMinute: null, otherStyles });
  });

  test.each([
    ['human', /SCORE.*novice, casual, regular, expert, not ""/],
    ['human:constructor', /SCORE.*not "constructor"/],
    ['human:1999', /from 2000 to 50000, not 1999/],
    ['human:50001', /from 2000 to 50000, not 50001/],
    ['human:casual:bold', /STYLE.*planner, grabber, keeper, .*, not "bold"/],
    ['human:model=1:2', /a skill and 15 weights/],
  ])('%s is refused', (name, cause) => {
    expect(refusal(() => checkBot(name))).toMatch(cause);
  });

  test.each(['human', 'human:mine'])("a user's own bot may be named %s", async (name) => {
    const play = (position) => legalMoves(position)[0];
    const outcome = async (bot) => (await study({ sizes: [3], bots: [bot], games: 3, seed: 1 })).results[0];
    expect(await outcome({ name, play })).toEqual({ ...(await outcome({ name: 'mine', play })), bot: name });
  });

  test.each(['greedy', 'expectimax:2~0.1', 'human:casual', 'human:8000'])(
    "a user's own bot may not be named %s",
    (name) => {
      expect(refusal(() => checkBot({ name, play: () => 'L' }))).toMatch(
        /is a built-in bot; give your own another name/,
      );
    },
  );

  test("a runner that lacks a user's bot says so", async () => {
    const bots = [{ name: 'human:mine', hash: 'mine', play: () => 'L' }];
    const runner = { capacity: 1, play: createShardPlayer() };
    await expect(study({ sizes: [3], bots }, { runner })).rejects.toThrow(/not loaded here/);
  });
});
