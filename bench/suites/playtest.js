import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseGames } from '../../dist/lib/2048.js';
import { ask, partOf, testerGame } from '../../test/study/testers.js';
import { CACHE, peakMegabytes, report, WATCHED_TILELAB } from '../measure.js';

const [TESTERS, MOVES, MOVE_MS] = [200, 120, 500];

/** A simulated tester makes each move on time, and has one upload under way at most, as the page does. */
async function play(link, game, start, waits) {
  for (let sent = 0; sent < MOVES; ) {
    await sleep(Math.max(0, start + sent * MOVE_MS - performance.now()));
    const asked = performance.now();
    const made = Math.max(sent + 1, Math.floor((asked - start) / MOVE_MS) + 1);
    const { status, kept } = await ask(link, partOf(game, sent, made));
    if (status !== 200) throw new Error(`an upload got the status ${status}`);
    waits.push(performance.now() - asked);
    sent = kept;
  }
}

export default async function playtestSuite() {
  const out = `${CACHE}/playtest.jsonl`;
  rmSync(out, { force: true });
  const [node, ...args] = [...WATCHED_TILELAB, '2048', 'playtest', '--size', '5', '--port', '0', '--out', out];
  const collector = spawn(node, args);
  const stderr = text(collector.stderr);
  const link = String(await once(collector.stdout, 'data'));
  const [offer] = (await ask(link)).offers;
  const games = Array.from({ length: TESTERS }, (_, seed) =>
    testerGame(offer, { tester: `simulated ${seed}`, seed, ms: MOVE_MS, most: MOVES }),
  );
  const [started, waits] = [performance.now(), []];
  try {
    await Promise.all(games.map((game, at) => play(link, game, started + (at * MOVE_MS) / TESTERS, waits)));
  } finally {
    collector.kill('SIGINT');
  }
  const seconds = (performance.now() - started) / 1000;

  const inFile = new Map([...parseGames(readFileSync(out))].map(({ game, moves }) => [game, moves]));
  const whole = games.filter(
    ({ game, keys }) =>
      keys ===
      inFile
        .get(game)
        ?.map(({ key }) => key)
        .join(''),
  );
  const all = TESTERS * MOVES;
  const slowest = waits.sort((a, b) => a - b)[Math.floor(0.99 * waits.length)];
  const detail = `${waits.length} uploads in ${seconds.toFixed(1)} s; 99% acknowledged within ${slowest.toFixed(0)} ms`;
  report(`${TESTERS} simulated testers: moves in the file, of ${all}`, whole.length * MOVES, { atLeast: all, detail });
  report("the collector's peak MB", peakMegabytes(await stderr), { atMost: 200 });
}
