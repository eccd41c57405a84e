import { click } from '../../dist/lib/drops.js';
import { randomSource } from '../inputs.js';
import { baseline, report, TILELAB, timed } from '../measure.js';

const GAMES = 150;

/**
 * A player that had no say in the choice of levels. It goes click by click, and takes the blob with the most water in
 * its row and column, its own counting sixfold, give or take 5. One click in ten goes to any blob.
 */
function chooseCell({ board }, random) {
  const blobs = board.flatMap((sizes, row) => sizes.flatMap((size, column) => (size ? { row, column, size } : [])));
  if (random(10) === 0) return blobs[random(blobs.length)];
  const worths = blobs.map(({ row, column, size }) =>
    board.reduce((sum, sizes, at) => sum + sizes[column] + board[row][at], 4 * size + random(100) / 10),
  );
  return blobs[worths.indexOf(Math.max(...worths))];
}

function gamesCleared(level, random) {
  const isCleared = ({ board }) => !board.flat().some(Boolean);
  let cleared = 0;
  for (let game = 0; game < GAMES; game++) {
    let state = level;
    while (state.tank > 0 && !isCleared(state)) {
      const { row, column } = chooseCell(state, random);
      state = click(state, row, column).state;
    }
    cleared += isCleared(state);
  }
  return cleared;
}

export default function campaignSuite() {
  const native = timed([baseline('playouts'), '4', 'random', '10000000', '100000']).seconds;
  const { seconds, stdout } = timed([...TILELAB, 'drops', 'campaign', '--seed', '1', '--json']);
  const detail = `${seconds.toFixed(1)} s against ${native.toFixed(1)} s`;
  report('30 levels, time over that of 10 million playouts', seconds / native, { atMost: 1, detail });

  const levels = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const misses = levels.map(({ clearRate }, at) => Math.abs(100 * clearRate.value - (95 - (85 * at) / 29)));
  report('points of clear rate off the line, at most', Math.max(...misses), { atMost: 5 });
  report('levels with the whole proof', levels.filter((one) => one.status === 'optimal' && !one.blobClicksOnly).length);

  const random = randomSource(1);
  const cleared = levels.map((level) => gamesCleared(level, random));
  const pairs = cleared.flatMap((earlier, at) => cleared.slice(at + 1).map((later) => earlier > later));
  report('% of pairs in the same order for a second player', (100 * pairs.filter(Boolean).length) / pairs.length, {
    atLeast: 75,
    detail: 'a tie counts against',
  });
}
