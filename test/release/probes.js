// What a release is asked, so that every later one can be held to the same answers.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const BOARD = '2 4 8 64\n0 2 4 32\n0 0 2 4\n0 0 0 2\n';
const OWN_BOT = 'examples/corner-bot.mjs';
const ODD_RULES = '--spawn 2:0.5,8:0.45,64:0.05 --start-tiles 3 --goal 512 --max-moves 120';

/** Each is a command, with its standard input if it reads any. OUT stands for a file whose lines are the answer. */
export const COMMANDS = [
  ['2048 replay examples/2048.in --trace'],
  ['2048 replay examples/2048.in --trace --json'],
  // Lanes play the simple bots on sides up to 16, and the packed field plays all else.
  ['2048 study --sizes 2-5,3x7,16 --bots random,greedy,ordered,greedy~0.2 --games 60 --seed 1 --max-moves 3000'],
  [`2048 study --sizes 4,17,5x40 --bots random,greedy,ordered~0.1 --games 12 --seed 2 ${ODD_RULES} --games-out OUT`],
  [
    `2048 study --sizes 3,4x5,9 --bots expectimax:1,expectimax:2~0.1,expectimax:3,${OWN_BOT} --games 4 --seed 3 ${ODD_RULES}`,
  ],
  ['2048 study --size 3 --bot greedy --spawn 2:1 --spawn 4:1 --games 50 --seed 4 --goal none --out OUT.csv'],
  ['2048 study --sizes 4,17 --bots random,expectimax:2 --games 30 --seed 5 --goal 64 --want-win 50%-100% --json'],
  ['2048 record --size 4 --bot random --seed 6 --game 3'],
  ['2048 record --size 6x3 --bot ordered~0.3 --seed 6 --game 4294967300 --goal none'],
  [`2048 record --size 30 --bot greedy --seed 6 ${ODD_RULES}`],
  ['2048 record --size 4 --bot expectimax:2 --seed 6'],
  ['2048 record --size 12 --bot expectimax:3 --seed 6 --spawn 8:0.7,16:0.3 --max-moves 200'],
  [`2048 record --size 4 --bot ${OWN_BOT}~0.1 --seed 6`],
  ['2048 hint', BOARD],
  ['2048 hint --bot expectimax:2 --spawn 2:0.5,4:0.5 --json', BOARD],
  ...['random', 'greedy', 'ordered', 'expectimax:1~0.9'].map((bot) => [
    `2048 hint --bot ${bot} --seed 7 --json`,
    BOARD,
  ]),
  ['2048 exact --size 2x3'],
  ['2048 exact --size 2 --goal 32 --spawn 2:0.8,4:0.2 --json'],
  ['2048 generate --seed 8'],
  ['2048 generate --seed 8 --shape cascades --max-size 6'],
  ['2048 validate --kattis', '4\n1\n2 1 1\n0\n'],
  ['2048 stress --seed 9 --runs 3 --json -- echo 0'],
  ['drops replay examples/drops.in --trace'],
  ['drops replay examples/drops.in --rules arcade --json'],
  ['drops solve --rules judge', '2133\n0421\n3102\n1143\n'],
  ['drops solve --rules judge --objective tank --burst 6 --tank 30 --json', '213\n052\n310\n'],
  ['drops level --clicks 4 --size 4 --rules judge --seed 10 --json'],
  ['drops level --clicks 3 --seed 10'],
  ['drops generate --seed 11 --spaced'],
  ['drops validate', '1 1 5 0\n7\n'],
  ['drops stress --seed 12 --runs 3 --json -- echo 0'],
];

/** Each is given the exports of `tilelab/2048` and `tilelab/drops`. */
export const CALLS = {
  'a game by the pure calls'({ createBot, createRandom, legalMoves, newGame, slide, spawn }) {
    const settings = { size: '3x4', spawn: '2:0.6,4:0.4', startTiles: 3 };
    const [random, bot] = [createRandom(1), createBot('greedy~0.2')];
    let position = newGame(settings, random);
    while (legalMoves(position).length > 0) {
      position = spawn(slide(position, bot(position, random)).position, settings, random).position;
    }
    return { position, random: random.save() };
  },
  'settings that a call has no use for'({ createRandom, newGame, spawn }) {
    const position = newGame({ spawn: '4096:1', goal: 3, maxMoves: -1, colour: 'red' }, createRandom(2));
    return spawn(position, { size: 1, startTiles: 99 }, createRandom(2));
  },
  'a playthrough'({ Playthrough }) {
    const game = Playthrough.start({ rows: 3, columns: 5, goal: 8, seed: 3 }, 'LDRULD').play('R').game;
    return { position: game.position, won: game.won, session: game.undo().session() };
  },
  'a campaign': (_, { campaignLevel }) => campaignLevel({ seed: 4, rules: 'arcade', size: 6, burst: 5, tank: 10 }, 9),
};

const LONGEST_KEPT = 3000;

/** The exit code, and the output: as values if it is JSON or CSV, which may gain fields, and as a hash if it is long. */
export function answerTo(cli, [command, input]) {
  const folder = mkdtempSync(join(tmpdir(), 'tilelab-'));
  const args = command.split(' ').map((word) => word.replace(/^OUT/, join(folder, 'out')));
  try {
    const { status, stdout } = spawnSync(process.execPath, [cli, ...args], { input, encoding: 'utf8' });
    const file = args.find((word) => word.startsWith(folder));
    if (file) return { status, csv: linesOf(readFileSync(file, 'utf8')) };
    if (args.includes('--json')) {
      return { status, json: linesOf(stdout).map((line) => ({ ...JSON.parse(line), timing: undefined })) };
    }
    if (stdout.length <= LONGEST_KEPT) return { status, text: linesOf(stdout) };
    return { status, sha256: createHash('sha256').update(stdout).digest('hex') };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The flags of a verb's help, such as `--seed <S>`; or, for a group of verbs, its verbs. */
export function helpEntries(cli, verb) {
  const { stdout } = spawnSync(process.execPath, [cli, ...verb, '--help'], { encoding: 'utf8' });
  const [options, commands = ''] = stdout.split('\nCommands:\n');
  return {
    flags: options.match(/(?<=^ {2}(?:-\w, )?)--[\w-]+(?: [<[][^ ]+)?/gm),
    verbs: (commands.match(/(?<=^ {2})\w+/gm) ?? []).filter((name) => name !== 'help'),
  };
}

function linesOf(text) {
  return text.trimEnd().split('\n');
}
