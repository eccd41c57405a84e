import { appendFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRandom, legalMoves, newGame, slide, spawn } from '../../dist/lib/2048.js';
import { alternate, CACHE, peakMegabytes, report, timed, WATCHED_TILELAB } from '../measure.js';

const FORMS = {
  csv: {
    header: `tester,game,ms,${Array.from({ length: 16 }, (_, cell) => `c${cell}`)},score\n`,
    line: (game, { moves, board, score }) => `t${game % 20},${game},${700 * moves},${board.flat()},${score}\n`,
  },
  jsonl: {
    header: '',
    line: (game, { moves, board, score }) => `${JSON.stringify({ game, ms: 700 * moves, board, score })}\n`,
  },
};

function randomGame(random) {
  const positions = [newGame({}, random)];
  for (let keys = legalMoves(positions[0]); keys.length > 0; keys = legalMoves(positions.at(-1)))
    positions.push(spawn(slide(positions.at(-1), keys[random.below(keys.length)]).position, {}, random).position);
  return positions;
}

/** Returns the file, and the scores that `replay` must print. */
function writeLog(form, games) {
  const [file, random] = [`${CACHE}/log-${games}.${form}`, createRandom(games)];
  let scores = '';
  writeFileSync(file, FORMS[form].header);
  for (let game = 1; game <= games; game++) {
    const positions = randomGame(random);
    appendFileSync(file, positions.map((position) => FORMS[form].line(game, position)).join(''));
    scores += `${positions.at(-1).score}\n`;
  }
  return { file, scores };
}

export default async function logsSuite() {
  for (const form of Object.keys(FORMS)) {
    const logs = [1000, 10_000].map((games) => writeLog(form, games));
    let peak = 0;
    const secondsOf = ({ file, scores }) => {
      const { seconds, stdout, stderr } = timed([...WATCHED_TILELAB, '2048', 'replay', file]);
      if (stdout !== scores) throw new Error(`the scores of ${file} are wrong`);
      peak = Math.max(peak, peakMegabytes(stderr));
      return seconds;
    };
    const [few, many] = await alternate(1, ...logs.map((log) => () => secondsOf(log)));
    const detail = `${many.toFixed(1)} s against ${few.toFixed(1)} s`;
    report(`${form}: time of 10,000 games over 1,000`, many / few, { atMost: 12, detail });
    report(`${form}: peak MB`, peak, { atMost: 300 });
    for (const { file } of logs) rmSync(file);
  }
}
