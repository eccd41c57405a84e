import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { hint, makeSession, record, timeline } from '../../dist/lib/2048.js';
import { alternate, baseline, CACHE, report, TILELAB, timed } from '../measure.js';

const PEOPLE = '../shared/cases/2048/people';
const BLUNDERS = { 'jongsh-05.in': 483, 'jongsh-02.in': 725 };
/** Each gives 1,000 playouts a move. The reviews use seed 1. */
const OTHER_SEEDS = [101, 102, 103];
/** Half of what makes a mistake. */
const LEAST_COST = 0.05;

function run(path, ...flags) {
  return timed([...TILELAB, '2048', 'review', path, '--seed', '1', '--json', ...flags]);
}

function gameOf(bot, seed) {
  return record({ size: 4, bot, goal: null, seed, game: 0 });
}

/** Writes some of a game's moves as a session, and returns its path. */
function save(name, game, from = 0, to = game.moves.length) {
  if (from < 0 || to > game.moves.length) throw new Error(`the game for ${name} is too short`);
  const { board } = timeline(game).stepAt(from).position;
  writeFileSync(`${CACHE}/${name}.in`, makeSession({ board, moves: game.moves.slice(from, to) }));
  return `${CACHE}/${name}.in`;
}

function holdsUp({ board, played, best }, { spawn, newTiles }) {
  const all = OTHER_SEEDS.map((seed) => hint(board, { risk: true, spawn, newTiles, seed }).risks);
  return all.reduce((sum, risks) => sum + risks[played] - risks[best], 0) / all.length >= LEAST_COST;
}

function reportRate(name, reviews, bounds) {
  const [mistakes, moves] = [({ mistakes }) => mistakes.length, ({ moves }) => moves].map((count) =>
    reviews.reduce((sum, review) => sum + count(review), 0),
  );
  const detail = `${mistakes} in ${moves} moves of ${reviews.length} games`;
  report(`${name}: mistakes in 1,000 moves`, (1000 * mistakes) / moves, { ...bounds, detail });
}

function measurePeople() {
  const names = readdirSync(PEOPLE).filter((name) => name.endsWith('.in'));
  const reviews = names.map((name) => JSON.parse(run(`${PEOPLE}/${name}`).stdout));
  const verdicts = reviews.flatMap((review) => review.mistakes.map((mistake) => holdsUp(mistake, review)));
  const held = verdicts.filter(Boolean).length;
  report('% of mistakes that hold up under other playouts', (100 * held) / verdicts.length, {
    atLeast: 90,
    detail: `${held} of ${verdicts.length}`,
  });
  for (const [name, blunder] of Object.entries(BLUNDERS)) {
    const place = reviews[names.indexOf(name)].mistakes.findIndex(({ move }) => move === blunder) + 1;
    report(`${name}: the place of move ${blunder} among the mistakes`, place, { atLeast: 1 });
  }
  reportRate('people', reviews);
}

/** A game's end is the slowest to review, and a strong game's start the quickest. */
async function compareSpeed(strongGame) {
  const weakGame = gameOf('human:20000', 1);
  const end = save('review-end', weakGame, weakGame.moves.length - 1000);
  const [start, long] = [1000, 10_000].map((moves) => save(`review-${moves}`, strongGame, 0, moves));
  const [native, ours, alone, short, tenfold] = await alternate(
    3,
    () => timed([baseline('playouts'), '4', 'random', '2000000', '100000']).seconds,
    ...[[end], [end, '--threads', '1'], [start], [long]].map((words) => () => run(...words).seconds),
  );
  const ratio = (name, time, other, atMost) =>
    report(name, time / other, { atMost, detail: `${time.toFixed(2)} s against ${other.toFixed(2)} s` });
  ratio("a game's last 1,000 moves: time over the baseline's", ours, native, 1);
  ratio('the same on one thread', alone, native);
  ratio("a game's first 10,000 moves: time over its first 1,000's", tenfold, short, 10);
}

export default async function reviewSuite() {
  const strongGames = [1, 2, 3, 4].map((seed) => gameOf('expectimax:4', seed));
  const reviews = strongGames.map((game) => JSON.parse(run(save('review-strong', game)).stdout));
  reportRate('expectimax:4', reviews, { atMost: 1 });
  await compareSpeed(strongGames[2]);
  if (existsSync(PEOPLE)) measurePeople();
  else console.log(`  People's mistakes are not measured: their games are not in ${PEOPLE}.`);
}
