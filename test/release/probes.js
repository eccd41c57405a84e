// Seeded output that the user docs promise. Text for people is left out, since its wording may change.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { csvParse } from 'd3-dsv';

const BOARD = '2 4 8 64\n0 2 4 32\n0 0 2 4\n0 0 0 2\n';
const BLOBS = '213\n042\n310\n';
const OWN_BOT = 'examples/corner-bot.mjs';
const ODD_RULES = '--spawn 2:0.5,8:0.45,64:0.05 --start-tiles 3 --goal 512 --max-moves 120';
const PEOPLE = 'human:novice,human:9000:planner~0.1';

/** Each is a command, with its standard input if it reads any. OUT is a scratch path for a file that it writes. */
export const COMMANDS = [
  ['2048 replay examples/2048.in --trace --json'],
  ['2048 convert examples/2048-log.jsonl --json'],
  [
    '2048 study --threads 1 --sizes 2-5,3x7,16,17 --bots random,greedy,ordered,greedy~0.2 --games 40 --seed 1 --max-moves 2000 --out OUT.csv',
  ],
  [
    `2048 study --threads 1 --sizes 4,17,5x40 --bots random,greedy,ordered~0.1 --new-tiles 1-2 --games 12 --seed 2 ${ODD_RULES} --games-out OUT.csv`,
  ],
  [
    `2048 study --threads 1 --sizes 3,4x5,9 --bots expectimax:1,expectimax:2~0.1,${PEOPLE},${OWN_BOT}~0.1 --new-tiles 1,3 --games 3 --seed 3 ${ODD_RULES} --games-out OUT.csv`,
  ],
  [
    '2048 study --threads 1 --sizes 4,17 --bots random,expectimax:2 --games 30 --seed 5 --goal 64 --want-win 50%-100% --json',
  ],
  ['2048 record --size 6x3 --bot ordered~0.3 --seed 6 --game 4294967300 --goal none'],
  ['2048 record --size 4 --bot expectimax:2 --seed 6'],
  ['2048 record --size 12 --bot expectimax:3 --seed 6 --spawn 8:0.7,16:0.3 --max-moves 100'],
  ['2048 hint --bot expectimax:2 --spawn 2:0.5,4:0.5 --json', BOARD],
  ['2048 hint --bot greedy~0.5 --seed 7 --json', BOARD],
  ['2048 review --threads 1 test/release/game.in --seed 7 --json'],
  ['2048 fit --threads 1 test/release/game.in --seed 7 --out OUT.json --json'],
  ['2048 design --threads 1 --want greedy,win=20-80 --sizes 3 --goals 32-64 --new-tiles 1 --seed 7 --json'],
  ['2048 exact --size 2 --goal 32 --spawn 2:0.8,4:0.2 --json'],
  ['2048 generate --seed 8'],
  ['2048 stress --seed 9 --runs 3 --json -- echo 0'],
  ['drops replay examples/drops.in --rules arcade --json'],
  ['drops solve --rules judge --objective tank --burst 6 --tank 30 --json', BLOBS],
  ['drops rate --seed 10 --json', BLOBS],
  ['drops level --clicks 3 --seed 10 --json'],
  ['drops generate --seed 11 --spaced'],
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
  'an endless level': (_, { campaignLevel }) =>
    campaignLevel({ seed: 4, rules: 'arcade', size: 6, burst: 5, tank: 10 }, 9),
};

/**
 * These must be there, with any value. They hold times or sentences, and `classicScore` is now null where it is unsure.
 * The last three of a fit come from its player's games, and that player is now an audience.
 */
const FREE_FIELDS =
  /(^|\.)(timing|seconds|command|scoreNote|notes|^classicScore|^playerScoreMean|^scoreEstimate\.(low|high))(\.|$)/;

/** A command's exit code and output. JSON and CSV are given as the values of each field, and other output as `text`. */
export function outputOf(cli, [command, input]) {
  const folder = mkdtempSync(join(tmpdir(), 'tilelab-'));
  const args = command.split(' ').map((word) => word.replace(/^OUT/, join(folder, 'out')));
  const csv = args.find((word) => word.endsWith('out.csv'));
  try {
    const { status, stdout } = run(cli, args, input);
    if (csv) return { status, fields: fieldsOf(csvParse(readFileSync(csv, 'utf8'))) };
    if (!args.includes('--json')) return { status, fields: { text: [stdout] } };
    return { status, fields: fieldsOf(JSON.parse(`[${stdout.trimEnd().replaceAll('\n', ',')}]`)) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** A hash of the named fields only, since a later build may add others. */
export function hashOf(fields, names) {
  const values = names.filter((name) => !FREE_FIELDS.test(name)).map((name) => fields[name]);
  return createHash('sha256').update(JSON.stringify(values)).digest('hex').slice(0, 16);
}

/** The names of the values and types that an entry's declaration file exports. */
export function exportsIn(declarations) {
  return declarations.match(/\w+(?=,| \})/g);
}

export function helpOf(cli, verb) {
  return run(cli, [...verb, '--help']).stdout;
}

/** The flags in a verb's help, each with the bracket that opens its argument, as in `--seed <`. */
export function flagsOf(cli, verb) {
  const help = helpOf(cli, verb);
  return help.match(/(?<=^ {2}(?:-\w, )?)--[\w-]+(?: [<[])?/gm);
}

function run(cli, args, input) {
  return spawnSync(process.execPath, [cli, ...args], { input, encoding: 'utf8' });
}

/** Collects the values under each path, such as `results.score.mean`. The items of a list share its path. */
function fieldsOf(value, path = '', fields = {}) {
  if (Array.isArray(value)) for (const item of value) fieldsOf(item, path, fields);
  else if (typeof value === 'object' && value !== null) {
    for (const [key, inner] of Object.entries(value)) fieldsOf(inner, path ? `${path}.${key}` : key, fields);
  } else {
    fields[path] ??= [];
    fields[path].push(value);
  }
  return fields;
}
