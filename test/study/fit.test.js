import { copyFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { nameOfModel } from '../../src/2048/bots/human.js';
import { STYLES } from '../../src/2048/bots/people/styles.js';
import { checkBot } from '../../src/2048/bots/table.js';
import { runPaced } from '../../src/core/pacing.js';
import { fit, hint, makeSession, parsePlayer, record, replay, study } from '../../src/entries/2048.js';
import { choicesOf } from '../../src/study/fit/choices.js';
import { rulesOf } from '../../src/study/fit/rule-sets.js';
import { fitStyle } from '../../src/study/fit/style.js';
import { INTERRUPTED, refusal, scratchFolder, tilelab } from '../command.js';
import { skipUnless } from '../skip.js';

const PEOPLE = '../shared/cases/2048/people';
const STORED = 'test/stored/player-format-1.json';
const finish = (steps) => runPaced(steps, () => {});
const cut = (game, moves) => ({ ...game, moves: game.moves.slice(0, moves) });

/** By default short ones, of a weak player on a small field. */
function games(count, settings = {}) {
  const usual = { bot: 'human:2500:grabber', size: 3, goal: null, seed: 5 };
  return Array.from({ length: count }, (_, game) => record({ ...usual, ...settings, game }));
}

async function meanScore(bot, settings) {
  return (await study({ bots: [bot], goal: null, games: 400, seed: 9, ...settings })).results[0].score.mean;
}

async function styleFittedTo(played, deviation = 0.25) {
  const choices = (await finish(choicesOf(played, rulesOf(played, {})))).flat();
  return finish(fitStyle([{ choices }], STYLES.recorded, deviation));
}

describe('the style', () => {
  const played = games(20, { size: 4, bot: nameOfModel({ style: STYLES.grabber, skill: 1 }) });

  test('is recovered from many moves', async () => {
    const style = await styleFittedTo(played, 2);
    for (const name of ['merges', 'largestPair', 'roughness', 'disorder', 'corner'])
      expect(Math.abs(style[name] - STYLES.grabber[name]), name).toBeLessThan(0.3);
    expect(style.largestMerge).toBeGreaterThan(3);
  });

  test('stays near the built-in one given a few', async () => {
    const style = await styleFittedTo([cut(played[0], 5)]);
    for (const name in style) expect(Math.abs(style[name] - STYLES.recorded[name]), name).toBeLessThan(0.3);
  });
});

describe('a fit', () => {
  test('matches the results under the rules that the games show, and their pace', async () => {
    const played = games(30, { size: '3x4', spawn: '2:0.5,4:0.5', newTiles: 2 });
    for (const move of played[0].moves) move.ms = 500;
    played[0].moves[3].ms = 3_600_000;
    const result = await fit(played, { seed: 1 });
    expect(result).toMatchObject({
      games: 30,
      finishedGames: 30,
      moves: played.flatMap(({ moves }) => moves).length,
      scoreMean: played.reduce((sum, game) => sum + replay(game).score, 0) / 30,
      movesPerMinute: 120,
      rows: 3,
      columns: 4,
      newTiles: 2,
      spawn: expect.stringMatching(/^2:0\.(4[6-9]|5[0-3]?)\d*,4:/),
    });
    expect(result.agreement).toBeGreaterThan(0.35);
    const player = parsePlayer(result.playerFile);
    const score = await meanScore(player, { sizes: '3x4', spawns: [result.spawn], newTiles: 2 });
    const truth = await meanScore('human:2500:grabber', { sizes: '3x4', spawns: ['2:0.5,4:0.5'], newTiles: 2 });
    expect(Math.abs(score / truth - 1)).toBeLessThan(0.1);
    expect(checkBot(player).person).toMatchObject({ classicScore: result.classicScore, movesPerMinute: 120 });
  });

  test('does not take unfinished games for losses', async () => {
    const played = games(40);
    const stopped = played.map((game, at) => (at < 8 ? game : cut(game, 10)));
    const { finishedGames, scoreMean, playerScoreMean, scoreEstimate, notes } = await fit(stopped, { seed: 1 });
    expect([finishedGames, scoreMean]).toEqual([
      8,
      played.slice(0, 8).reduce((sum, game) => sum + replay(game).score / 8, 0),
    ]);
    expect(Math.abs(playerScoreMean / (await meanScore('human:2500:grabber', { size: 3 })) - 1)).toBeLessThan(0.1);
    expect(scoreEstimate.high / scoreEstimate.low).toBeGreaterThan(1.5);
    expect(notes).toEqual([expect.stringMatching(/8 finished games the skill is uncertain.* from \d+ to \d+/)]);
  });

  test('counts how far unfinished games got', async () => {
    // A clock stops the longer half, so the finished games are the worst.
    const played = games(80);
    const clock = played.map(({ moves }) => moves.length).sort((a, b) => a - b)[40];
    const truth = played.reduce((sum, game) => sum + replay(game).score / 80, 0);
    const { scoreMean, playerScoreMean } = await fit(
      played.map((game) => cut(game, clock)),
      { seed: 1 },
    );
    expect(scoreMean / truth).toBeLessThan(0.75);
    expect(Math.abs(playerScoreMean / truth - 1)).toBeLessThan(0.15);
  });

  test('gives null for what one unfinished game cannot tell', async () => {
    expect(await fit([makeSession(cut(games(1, { bot: 'random' })[0], 15))], { seed: 1 })).toMatchObject({
      games: 1,
      moves: 15,
      agreement: null,
      scoreMean: null,
      scoreEstimate: null,
      movesPerMinute: null,
      notes: [expect.stringContaining('the skill is unknown')],
    });
  });

  test.each([
    ['no games', () => [], /at least one game/],
    ['no choices', () => ['4 1 2 1 1 0'], /nothing to fit/],
    ['a bad game', () => ['4 1 3 1 1 0'], /^game 1: a tile must be a power of two/],
    ['a bad time', () => games(1).map((game) => ({ ...game, moves: [{ ...game.moves[0], ms: -1 }] })), /move 1: ms/],
  ])('refuses %s', async (_, sessions, cause) => {
    await expect(fit(sessions())).rejects.toMatchObject({ name: 'InputError', message: expect.stringMatching(cause) });
  });

  test('to the jongsh games scores within 15% of their mean, which their moves alone fall far short of', async (context) => {
    skipUnless(existsSync(PEOPLE), `there is no ${PEOPLE}`, context);
    const files = readdirSync(PEOPLE).filter((name) => /^jongsh.*in$/.test(name));
    const { playerScoreMean, playerFile, holds } = await fit(
      files.map((name) => readFileSync(join(PEOPLE, name))),
      { seed: 1 },
    );
    expect(Math.abs(playerScoreMean / 14_871 - 1)).toBeLessThan(0.15);
    expect([holds, JSON.parse(playerFile).ruleSets[0].misfit > 0.9]).toEqual([true, true]);
  });
});

describe('the command', () => {
  function workplace() {
    const cwd = scratchFolder();
    for (const [at, game] of games(3).entries()) writeFileSync(join(cwd, `${at}.in`), makeSession(game));
    return { cwd, run: (args, options) => tilelab(`2048 fit ${args}`, { cwd, ...options }) };
  }

  test('writes the player that the library gives, on any threads', async () => {
    const { cwd, run } = workplace();
    const { status, stdout, stderr } = run(
      '0.in 1.in 2.in --out p.json --spawn 2:0.9,4:0.1 --seed 3 --threads 2 --json',
    );
    const { playerFile, ...figures } = await fit(games(3), { spawn: '2:0.9,4:0.1', seed: 3 });
    expect([status, JSON.parse(stdout), stderr]).toEqual([
      0,
      figures,
      figures.notes.map((note) => `note: ${note}\n`).join(''),
    ]);
    expect(readFileSync(join(cwd, 'p.json'), 'utf8')).toBe(playerFile);
    expect(run('0.in 1.in 2.in --check p.json --seed 1')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('agrees'),
    });
    expect(run('0.in --out p.json --seed 1')).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/tile +reached.*forecast/),
    });
  });

  test('exits with 1 if the checked forecast misses, and writes nothing', () => {
    const { cwd, run } = workplace();
    const { status, stdout } = run('0.in 1.in 2.in --check expectimax:2 --seed 1 --json');
    expect([status, JSON.parse(stdout)]).toMatchObject([
      1,
      { holds: false, checks: [{ rows: 3, games: 3, miss: 'worse' }] },
    ]);
    expect(readdirSync(cwd).sort()).toEqual(['0.in', '1.in', '2.in']);
  });

  test.each([
    ['- --out p.json', { input: '3\n1\n3 1 1\n0' }, 2, /^<stdin>:3: a tile must be/],
    ['0.in', {}, 2, /give --out PLAYER.json to fit, or --check BOT/],
    ['0.in --out p.json --check greedy', {}, 2, /--check.*cannot be used with.*--out/],
    ['0.in --check casual', {}, 2, /unknown bot/],
    ['0.in --out p.txt', {}, 2, /--out.*must end in \.json/],
    ['0.in --out none/p.json', {}, 2, /its folder does not exist/],
    ['0.in --out p.json', INTERRUPTED, 130, /p\.json was not written/],
  ])('%s writes nothing', (args, options, status, cause) => {
    const { cwd, run } = workplace();
    expect(run(args, options)).toMatchObject({ status, stdout: '', stderr: expect.stringMatching(cause) });
    expect(readdirSync(cwd).sort()).toEqual(['0.in', '1.in', '2.in']);
  });
});

describe('rules that are given', () => {
  const played = [0, 1, 1].map((game) => record({ size: 3, bot: 'greedy', seed: 1, game }));

  test.each([
    [{ newTiles: 3 }, 'game 1: move 1 brings 1 new tile, not 3'],
    [{ spawn: '2:1' }, 'brings a 4, which the odds 2:1 do not'],
  ])('%j is refused, since the games contradict it', (settings, cause) =>
    expect(fit(played, settings)).rejects.toThrow(cause),
  );

  test('unlikely odds and repeated games get a note', async () => {
    const { notes } = await fit(played, { spawn: '2:0.1,4:0.9', seed: 1 });
    expect(notes.slice(0, 2)).toEqual([
      expect.stringContaining('1 game repeated'),
      expect.stringContaining('far from'),
    ]);
  });
});

describe('a player file', () => {
  const text = readFileSync(STORED, 'utf8');
  const changed = (change) => JSON.stringify({ ...JSON.parse(text), ...change });
  const SETTINGS = { size: 4, spawn: '2:0.5,4:0.5', goal: null, seed: 7, game: 0 };

  test('of format 1 keeps its seeded game, and plays by the rules in hand', () => {
    const game = record({ ...SETTINGS, bot: parsePlayer(text) });
    expect(replay(game)).toMatchObject({ score: 3512, moves: 230 });
    expect(game).toEqual(record({ ...SETTINGS, bot: nameOfModel(JSON.parse(text)) }));
  });

  test('says whom it stands for', () => {
    expect(checkBot(parsePlayer(changed({ classicScore: 900 }), 'tests/kids.json~0.1')).person).toEqual({
      label: 'fitted player (kids)',
      classicScore: 900,
      movesPerMinute: 95,
      finishedGames: null,
      otherStyles: [],
    });
  });

  test('is told apart from another of the same name', async () => {
    const bots = [parsePlayer(text), parsePlayer(changed({ skill: 0 }))];
    const { results } = await study({ sizes: [4], bots, games: 5, goal: null, seed: 1 });
    expect(results[0].score.mean).toBeGreaterThan(3 * results[1].score.mean);
  });

  test.each([
    ['with a byte-order mark and CRLF', Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`)],
    ['as text with a byte-order mark', `\ufeff${text}`],
    ['in UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le')],
  ])('is read %s', (_, input) => {
    expect(parsePlayer(input).hash).toBe(parsePlayer(text).hash);
  });

  test.each([
    ['empty', '', /is empty/],
    ['cut short', text.slice(0, 100), /cut short/],
    ['a list', '[1]', /not a player/],
    ['a study', readFileSync('test/stored/study-format-1.json'), /not a player/],
    ['of a later format', '{"format": 3}', /has format 3.*update tilelab/],
    ['without a format', changed({ format: undefined }), /"format" must be 1, but is missing/],
    ['without a weight', text.replace(/"drift".*/, ''), /"drift" must be a number.*missing/],
    ['with an unknown weight', text.replace('"drift"', '"luck"'), /"luck" is no feature/],
    ['with a skill in words', changed({ skill: 'high' }), /"skill" must be a number from 0 to 20, not "high"/],
    ['with no pace at all', changed({ movesPerMinute: 0 }), /"movesPerMinute" must be a number above 0/],
  ])('is refused if %s', (_, input, cause) => {
    expect(refusal(() => parsePlayer(input))).toMatch(cause);
  });

  test('is a bot on the command line, and a checkpoint knows its version', () => {
    const cwd = scratchFolder();
    copyFileSync(STORED, join(cwd, 'a~b.json'));
    const run = (args, input) => tilelab(`2048 ${args}`, { cwd, input });
    const bot = parsePlayer(text, 'player~0.1');
    const game = record({ bot, size: 3, seed: 1, game: 0 });
    expect(run('record --size 3 --bot a~b.json~0.1 --seed 1').stdout).toBe(makeSession(game));
    const hinted = run('hint --bot a~b.json --seed 1 --json', JSON.stringify(game.board));
    expect(JSON.parse(hinted.stdout)).toMatchObject(hint(game.board, { bot: parsePlayer(text), seed: 1 }));

    const STUDY = 'study --size 3 --bot a~b.json~0.1 --games 1 --seed 1 --checkpoint saved --json';
    expect(JSON.parse(run(STUDY).stdout).results).toMatchObject([
      { botHash: expect.stringMatching(/^[\da-f]{64}$/), score: { mean: replay(game).score } },
    ]);
    writeFileSync(join(cwd, 'a~b.json'), changed({ skill: 1 }));
    expect(run(STUDY)).toMatchObject({ status: 2, stderr: expect.stringContaining('another version of the bot') });
    writeFileSync(join(cwd, 'a~b.json'), text.replace('"skill":', '"skill"'));
    expect(run(STUDY)).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(/a~b\.json:5: .*damaged/),
    });
  });
});

test.each([1, 2])('games on 2x2 leave the classic score unknown, with seed %i', async (seed) => {
  const games = Array.from({ length: 40 }, (_, game) =>
    record({ size: 2, bot: 'human:novice', goal: null, seed: 1, game }),
  );
  const { classicScore, classicRange, notes, playerFile } = await fit(games, { seed });
  expect([classicScore, JSON.parse(playerFile).skillKnown]).toEqual([null, false]);
  expect(classicRange.low < 3000 && classicRange.high > 3000).toBe(true);
  expect(notes.join()).toContain('the skill is unknown');
});
