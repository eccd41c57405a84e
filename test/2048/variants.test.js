// Walls, Fibonacci tiles, move limits, goal scores and undos, as users meet them. The engines are in study/playouts.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { RiskPlayer } from '../../src/2048/bots/risk.js';
import { spawnAfterMove, startingPosition } from '../../src/2048/rules/chance.js';
import { ENDINGS, isWonAt } from '../../src/2048/rules/ending.js';
import * as plain from '../../src/2048/rules/move.js';
import { checkSettings, SETTINGS } from '../../src/2048/rules/settings.js';
import { ranksOf } from '../../src/2048/rules/tiles.js';
import {
  compare,
  createBot,
  createRandom,
  exact,
  hint,
  legalMoves,
  MutableField,
  makeCsvReport,
  makeSession,
  makeTextReport,
  newGame,
  Playthrough,
  parseBoard,
  parsePosition,
  parseReport,
  parseSession,
  record,
  replay,
  review,
  slide,
  spawn,
  study,
  timeline,
  validate,
} from '../../src/entries/2048.js';
import { checkRow } from '../../src/study/games/setup.js';
import { refusal, scratchFolder, tilelab } from '../command.js';
import { playPlainly, variants } from './plain.js';

const small = variants({ sides: [2, 3, 4], caps: [60] });
const bare = ({ board, score, moves }) => ({ board, score, moves });
const FIBONACCI = { merge: 'fibonacci' };

describe('settings', () => {
  test.each([
    [{ walls: '5:1' }, 'the wall 5:1 is off the 4x4 field'],
    [{ walls: '0:1' }, 'the wall 0:1 is off the 4x4 field'],
    [{ walls: '2,2' }, 'walls are written as ROW:COLUMN'],
    [{ walls: '2:2,1:1,2:2' }, 'the wall 2:2 is named twice'],
    [{ size: 2, walls: '1:1,1:2,2:1' }, 'room for 1 of the 2 starting tiles'],
    [{ merge: 'threes' }, 'doubling or fibonacci, not "threes"'],
    [{ ...FIBONACCI, goal: 2048 }, 'a Fibonacci number such as 2584, not 2048'],
    [{ ...FIBONACCI, spawn: '2:0.9,4:0.1' }, 'a Fibonacci number from 1 to 1073741824, not 4'],
    [{ goal: 2048, goalScore: 100 }, 'not both'],
    [{ goalScore: 0 }, 'the goal score must be a whole number'],
    [{ moveLimit: 1.5 }, 'the move limit must be a whole number'],
    [{ undos: -1 }, 'undos are written like 3'],
    [{ undos: '3x0' }, 'moves that an undo takes back'],
    [{ size: 1000, undos: '11x10' }, 'can take back 100 moves in all, not 110'],
  ])('%j is refused', (settings, cause) => {
    expect(refusal(() => record({ ...settings, bot: 'random', seed: 1, game: 0 }))).toContain(cause);
  });

  test.each([
    [FIBONACCI, { spawn: '1:0.9,2:0.1', goal: 2584 }, ' --merge fibonacci'],
    [{ goalScore: 50 }, { spawn: '2:0.9,4:0.1', goal: null }, ' --goal-score 50'],
    [{ ...FIBONACCI, goal: null }, { goal: null }, ' --goal none --merge fibonacci'],
    [{ walls: '3:1, 1:2', undos: '2x1' }, { walls: '1:2,3:1', undos: 2 }, ' --walls 1:2,3:1 --undos 2'],
    [{ walls: 'none', undos: '0x3', merge: 'doubling' }, { goal: 2048 }, ''],
  ])('%j has its defaults in a result and in its command', async (given, stored, flags) => {
    const { results, command } = await study({ ...given, size: 3, bot: 'random', games: 1, seed: 1 });
    expect(results[0]).toMatchObject(stored);
    expect(command).toBe(`tilelab 2048 study --sizes 3 --bots random --games 1 --seed 1${flags}`);
  });

  test('a rule that a tool cannot follow is refused by name', async () => {
    for (const [name, value] of Object.entries({ ...FIBONACCI, walls: '1:1', moveLimit: 5, goalScore: 8, undos: 1 }))
      await expect(exact({ size: 2, [name]: value })).rejects.toThrow(
        `cannot follow the rule --${SETTINGS[name].flag}`,
      );
    for (const [name, value] of Object.entries({ ...FIBONACCI, walls: '1:1' }))
      expect(refusal(() => new MutableField(newGame({ [name]: value }, createRandom(1))))).toContain(`rule "${name}"`);
  });
});

test.each([
  ['1 1 1 1', 'L', '2 2 0 0', 4],
  ['1 2 3 5', 'L', '3 8 0 0', 11],
  ['1 2 3 0', 'R', '0 0 1 5', 5],
  ['2 2 1 3', 'L', '2 3 3 0', 3],
  ['3 X 0 2', 'L', '3 X 2 0', 0],
  ['0 2 X 3', 'L', '2 0 X 3', 0],
])('Fibonacci tiles %s, moved %s, are %s', (row, key, slid, points) => {
  const boardOf = (cells) => parseBoard(`${cells}\n0 0 0 0`, FIBONACCI);
  expect(slide({ board: boardOf(row) }, key, FIBONACCI)).toMatchObject({ position: { board: boardOf(slid) }, points });
});

test('the pure calls equal the plain rules', () => {
  const property = fc.property(small, fc.nat(), (settings, seed) => {
    const [rules, ours, theirs] = [checkSettings(settings), createRandom(seed), createRandom(seed)];
    let [position, expected] = [newGame(settings, ours), startingPosition(rules, theirs)];
    for (let moves = 0; moves < 40; moves++) {
      const legal = plain.legalMoves(expected.board, rules);
      expect([bare(position), legalMoves(position)]).toEqual([expected, legal]);
      if (legal.length === 0) return;
      const key = legal[(seed + moves) % legal.length];
      const [slid, plainly] = [slide(position, key), plain.slide(expected, key, rules)];
      expect({ ...slid, position: bare(slid.position) }).toEqual(plainly);
      position = spawn(slid.position, settings, ours).position;
      expected = spawnAfterMove(plainly.position, rules, theirs).position;
    }
  });
  fc.assert(property, { numRuns: 60 });
});

test('a Playthrough equals the plain rules, and is rebuilt from its keys', () => {
  const property = fc.property(
    small,
    fc.nat(),
    fc.string({ unit: fc.constantFrom(...'LRUDLRUDZ'), minLength: 30 }),
    (settings, seed, keys) => {
      const [rules, random] = [checkSettings(settings), createRandom(seed)];
      const standing = [startingPosition(rules, random)];
      let game = Playthrough.start({ ...settings, seed });
      let undosLeft = rules.undos.count;
      for (const key of rules.undos.count > 0 ? keys : keys.replaceAll('Z', '')) {
        const last = standing.at(-1);
        if (key === 'Z') {
          game = game.undo();
          if (undosLeft > 0 && last.moves > 0)
            [undosLeft, standing.length] = [undosLeft - 1, Math.max(1, standing.length - rules.undos.depth)];
        } else {
          game = game.play(key)?.game ?? game;
          const { position, moved } = plain.slide(last, key, rules);
          const hasMoves = last.moves !== rules.moveLimit || isWonAt(last, rules);
          if (moved && hasMoves) standing.push(spawnAfterMove(position, rules, random).position);
        }
        expect([bare(game.position), game.undosLeft]).toEqual([standing.at(-1), undosLeft]);
      }
      expect(Playthrough.start(game.settings, game.keys).position).toEqual(game.position);
      expect(bare(replay(makeSession(game.session())))).toEqual(standing.at(-1));
    },
  );
  fc.assert(property, { numRuns: 60 });
});

describe('sessions', () => {
  test("a recording holds the moves that stand in a study's game, and is read back as it was", async () => {
    const property = fc.asyncProperty(
      small,
      fc.nat(),
      fc.constantFrom('random', 'greedy~0.2'),
      async (settings, seed, bot) => {
        const played = [];
        const { results } = await study(
          { ...settings, bot, games: 5, seed },
          { onGames: (_, games) => played.push(...games) },
        );
        const expected = played.map(({ game }) => playPlainly(checkRow(settings, bot), seed, game));
        for (const [game, { score, moves, ending }] of expected.entries()) {
          const session = record({ ...settings, bot, seed, game });
          const replayed = replay(makeSession(session));
          expect(parseSession(makeSession(session))).toEqual(session);
          expect(played[game]).toMatchObject({ score, moves, ending: ENDINGS[ending], topTile: replayed.topTile });
          expect(timeline(session).stepAt(moves).position).toMatchObject({ board: replayed.board, score, moves });
        }
        const lengths = expected.flatMap(({ ending, moves, movesUndone }) =>
          ENDINGS[ending] === 'won' ? moves + movesUndone : [],
        );
        expect(results[0].movesPlayedToGoal?.max).toBe(
          settings.undos && lengths.length > 0 ? Math.max(...lengths) : undefined,
        );
      },
    );
    await fc.assert(property, { numRuns: 80 });
  });

  const SESSION = '# rules merge=fibonacci goal=89\n2x3\n3\nX 1 2\n2 1 1\n2 2 1\n1\nU 2 1 3\n';

  test('state their rules, unless an option says otherwise', () => {
    expect(makeSession(parseSession(SESSION))).toBe(SESSION);
    expect(replay(SESSION)).toMatchObject({
      score: 0,
      board: [
        [2, -1, 2],
        [2, 0, 0],
      ],
    });
    expect(replay(SESSION, { merge: 'doubling', walls: '2:2' })).toMatchObject({
      score: 4,
      board: [
        [4, -1, 2],
        [0, -1, 0],
      ],
    });
    expect(parseSession(SESSION, { goalScore: 9 }).rules).toEqual({ ...FIBONACCI, goalScore: 9 });
    expect(parseSession('"# Rules: goalScore=1,000 spawn=2:0.5,4:0.5",,\r\n2\n1\nx,1,1\n0').rules).toEqual({
      goalScore: 1000,
      spawn: '2:0.5,4:0.5',
    });
    expect(parseSession('# rules of the house\n2 0 0').rules).toBeUndefined();
    expect(refusal(() => validate('4\n1\nX 1 1\n0\n'))).toMatch(/^3: /);
  });

  const pastLimit = `# rules move-limit=9\n20\n0\n12\n${Array.from({ length: 12 }, (_, at) => `L 2 ${at + 1} 1\n`).join('')}`;

  test.each([
    ['# rules gravity=on\n2 0 0', '1: there is no rule "gravity"'],
    ['# a game\n# rules goal=89\n2 0 0', '2: the goal must be a power of two'],
    ['2\n0\n1\n# rules merge=fibonacci\nL 2 1 1', '4: this comment states rules, so it must stand at the top'],
    ['2\n2\nX 1 1\n2 1 1\n0', '4: row 1, column 1 already holds a wall'],
    ['2\n1\nX 3 1\n0', '3: row 3, column 1 is outside'],
    ['2\n1\nX 1 1\n1\nL 2 1 1', '5: move 1 puts its tile on row 1, column 1, which holds a wall'],
    [pastLimit, '14: move 10 is past the move limit'],
  ])('%j is refused', (text, cause) => {
    expect(refusal(() => replay(text))).toContain(cause);
  });
});

test.each([
  'X 2\n4 X',
  'x,2\n4,x',
  '-1 2 4 -1',
  'Level X\nX 2 / 4 X',
  'board = [[X, 2], [4, X]]',
  '{"board":[["X",2],[4,-1]],"score":4}',
  '+---+---+\n| X | 2 |\n+---+---+\n| 4 | X |\n+---+---+',
  '# rules walls=1:1\n. 2\n4 X',
])('%j is a board with walls', (text) => {
  expect(parseBoard(text)).toEqual([
    [-1, 2],
    [4, -1],
  ]);
});

describe('a statement of rules', () => {
  const CELLS = '"board":[[2,2],[8,2]]';

  test.each([
    ['# rules merge fibonacci', FIBONACCI],
    ['# Rules: Fibonacci, goal 89', { ...FIBONACCI, goal: 89 }],
    ['# rules=fibonacci', FIBONACCI],
    ['# rules move-limit 20', { moveLimit: 20 }],
    ['# rules --move-limit 20 --undos=3x2', { moveLimit: 20, undos: '3x2' }],
    ['# rules move limit: 20; goal_score 1,500', { moveLimit: 20, goalScore: 1500 }],
    ['# rules merge = fibonacci new tiles 2', { ...FIBONACCI, newTiles: 2 }],
    ['# rules are in the manual', undefined],
    ['# Rules: merge equal tiles, and walls block them', undefined],
    ['# Rules: goal 2048, then play on', undefined],
    ['# rules for Fibonacci tiles are elsewhere', undefined],
    ['# rules-of-thumb = keep the corner', undefined],
  ])('%j gives %j', (comment, rules) => {
    expect(parseSession(`${comment}\n2 0 0`).rules).toEqual(rules);
    expect(parsePosition(`${comment}\n2 2\n8 2`).rules).toEqual(rules);
  });

  test.each([
    ['"merge":"fibonacci","move_limit":9', { ...FIBONACCI, moveLimit: 9 }],
    ['"rules":"merge=fibonacci"', FIBONACCI],
    ['"rules":["fibonacci","goal 89"]', { ...FIBONACCI, goal: 89 }],
    ['"rules":{"move-limit":9,"goal":null}', { moveLimit: 9, goal: null }],
    ['"rules":"classic","merge":true,"spawn":2,"undos":1', undefined],
  ])('%s beside a board gives %j', (fields, rules) => {
    expect(parsePosition(`{${CELLS},${fields}}`).rules).toEqual(rules);
  });

  test.each([
    ['# rules move limit 20 moves\n2 2\n8 2', '1: the move limit must be'],
    ['# rules --move-limt 20\n2 2\n8 2', '1: there is no rule "move-limt"'],
    ['# rules classic, merge=fibonacci\n2 2\n8 2', '1: there is no rule "classic,"'],
    [`{${CELLS},"rules":{"gravity":true}}`, '1: there is no rule "gravity"'],
  ])('%j is refused', (text, cause) => {
    expect(refusal(() => parsePosition(text))).toContain(cause);
  });

  test('is never lost on the way to a hint', () => {
    const text = '# rules merge=fibonacci\n2 2\n8 2';
    expect(hint(parsePosition(text)).move).toBeNull();
    expect(hint(parseBoard(text, FIBONACCI), FIBONACCI).move).toBeNull();
    expect(refusal(() => parseBoard(text))).toMatch(/"merge".*use parsePosition/);
  });

  test('takes a comma for thousands only where it cannot be a list', () => {
    const read = (pair) => parsePosition(`# rules ${pair}\n2 2\n8 2`).rules;
    for (const pair of ['move-limit=50,100', 'goal-score=200,400,600', 'undos=3,100'])
      expect(refusal(() => read(pair))).toContain('takes one number, not a list');
    expect(read('move-limit=1,500 goal-score=20,000')).toEqual({ moveLimit: 1500, goalScore: 20_000 });
  });
});

test('Fibonacci tiles that count up are cells, and never labels', () => {
  expect(parseBoard('X 1 2 3\n1 0 0 0\n2 0 0 0\n3 0 0 0', FIBONACCI)[0]).toEqual([-1, 1, 2, 3]);
  expect(refusal(() => parseBoard('1 2 3\n0 0 0\n0 0 0\n0 0 5', FIBONACCI))).toContain('may be labels or cells');
  expect(parseBoard('x1\n4x', { ...FIBONACCI, exponents: true })).toEqual([
    [-1, 1],
    [5, -1],
  ]);
  expect(refusal(() => parseBoard('1 2 / 34 55'))).toContain('--merge fibonacci');
});

test("a user's bot is told the rules, and a built-in bot follows those that a position carries", async () => {
  const told = [];
  const inner = createBot('greedy');
  const play = (position, random) => told.push(position.rules) && inner(position, random);
  const settings = { size: 3, games: 3, seed: 1, b: 'greedy' };
  const rules = { ...FIBONACCI, walls: '2:2', moveLimit: 30, goalScore: 40, undos: 1 };
  const { pairs, a } = await compare({ ...settings, ...rules, a: { name: 'mine', play } });
  expect([pairs.alike, a.winRate === null]).toEqual([3, false]);
  expect(told[0]).toEqual({ ...rules, goal: null, spawn: '1:0.9,2:0.1', newTiles: 1 });
  await compare({ ...settings, a: { name: 'mine', play } });
  expect(told.at(-1)).toBeUndefined();
});

describe('advice', () => {
  const board = [
    [8, 8, 2],
    [4, 0, 0],
    [2, 0, 0],
  ];

  test('counts a goal score and a move limit from the position', () => {
    const asked = { goalScore: 116, moveLimit: 10, risk: true, seed: 1, bot: 'ordered' };
    expect(hint({ board, score: 100, moves: 9 }, asked)).toMatchObject({
      move: 'L',
      winsIn: 1,
      risks: { L: 0, R: 0, D: 1 },
    });
    expect(hint({ board, score: 99, moves: 9 }, asked).risks).toEqual({ L: 1, R: 1, U: null, D: 1 });
    expect(hint({ board, score: 99, moves: 10 }, asked).move).toBeNull();
    expect(hint({ board, score: 116, moves: 10 }, asked).risks).toEqual({ L: 0, R: 0, U: null, D: 0 });
  });

  test("a risk's playout is lost exactly when the plain rules' game is", () => {
    const property = fc.property(variants({ sides: [2, 3], caps: [101] }), fc.nat(), (settings, seed) => {
      const row = checkRow(settings, 'expectimax:2');
      const { rules } = row;
      const random = createRandom(seed);
      const standing = [startingPosition(rules, random)];
      const [start] = standing;
      fc.pre(!plain.isLost(start.board, rules));
      const direction = plain.KEYS.indexOf(plain.legalMoves(start.board, rules)[0]);
      const isLost = new RiskPlayer(rules).losesAfter(
        { ranks: ranksOf(start.board, rules.merge), direction },
        createRandom(random.save()),
      );
      const bot = createBot('expectimax:2', settings);
      const wins = (position, key) => isWonAt(plain.slide(position, key, rules).position, rules);
      for (let key = plain.KEYS[direction], undosLeft = rules.undos.count; ; key = bot(standing.at(-1))) {
        if (wins(standing.at(-1), key)) return !isLost;
        standing.push(spawnAfterMove(plain.slide(standing.at(-1), key, rules).position, rules, random).position);
        if (standing.at(-1).moves === rules.moveLimit) return isLost === ((rules.goal ?? rules.goalScore) !== null);
        if (plain.isLost(standing.at(-1).board, rules)) {
          if (undosLeft-- === 0) return isLost;
          standing.length = Math.max(1, standing.length - rules.undos.depth);
        }
        const last = standing.at(-1);
        // With walls, a playout that has room for all its tiles counts as safe, though a tile may yet be shut in.
        fc.pre(rules.walls.length === 0 || last.moves < 90);
        if (last.moves === 101 || plain.KEYS.some((other) => wins(last, other))) return !isLost;
      }
    });
    fc.assert(property, { numRuns: 60 });
  });

  test('a review follows the stated rules, and blames a move that misses a win at the limit', async () => {
    const text = '# rules merge=fibonacci goal-score=13 move-limit=1\n3\n3\nX 3 3\n5 1 1\n8 1 2\n1\nD 1 1 1\n';
    const found = await review(text, { seed: 1 });
    expect(found).toMatchObject({
      lost: true,
      walls: '3:3',
      mistakes: [{ move: 1, played: 'D', risk: 1, bestRisk: 0 }],
    });
    expect(makeTextReport(found)).toMatch(/\. +\. +X.*lost at its move limit.*Fibonacci/s);
    expect(await review(text, { seed: 1, moveLimit: null })).toMatchObject({ lost: false, mistakes: [] });
    expect(await review(text, { seed: 1, startScore: 13 })).toMatchObject({ wonAt: 0, score: 13 });
  });
});

test('a study carries on from its checkpoint, and its files name the rules', () => {
  const cwd = scratchFolder();
  const rules = '--size 4 --walls 2:2 --goal-score 400 --move-limit 90 --undos 2x3 --seed 1 --threads 1 --bot random';
  const run = (flags) => tilelab(`2048 study ${rules} --json --want-win 0-1 ${flags}`, { cwd });
  run('--merge fibonacci --games 20 --checkpoint saved --games-out games.csv');
  const resumed = parseReport(run('--merge fibonacci --games 50 --checkpoint saved --games-out games.csv').stdout);
  expect(resumed.results).toEqual(JSON.parse(run('--merge fibonacci --games 50').stdout).results);
  expect(resumed.fits).toMatchObject([{ goal: null, winRate: resumed.results[0].winRate }]);
  expect(run('--games 50 --checkpoint saved').stderr).toContain('another merge rule');
  expect(readFileSync(join(cwd, 'games.csv'), 'utf8')).toMatch(/,1,2:2,fibonacci,90,400,2x3\n$/);
  expect(makeCsvReport(resumed)).toMatch(/,2:2,fibonacci,90,400,2x3,[\d.]+,/);
  expect(makeTextReport(resumed)).toContain(
    'Goal 400 points, Fibonacci tiles, a wall at 2:2, a limit of 90 moves, 2 undos',
  );
});
