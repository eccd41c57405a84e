import { writeFileSync } from 'node:fs';
import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import { alternate, baseline, CACHE, report, TILELAB, timed } from '../measure.js';

/** Every side up to 24, where the ratio changes most, and both sides of the middle kernel's limit. */
const SIDES = [...Array.from({ length: 22 }, (_, at) => 3 + at), 28, 32, 33, 40, 48, 56, 64, 65, 80, 100];
const COLOURS = { random: '#4269d0', greedy: '#e8890c' };
const RATIOS = [1, 2, 4, 8, 16, 32, 64];
const TARGET = 3;

function ours(side, bot, games) {
  const flags = `2048 study --size ${side} --bot ${bot} --games ${games} --threads 1 --seed 1 --json`;
  return JSON.parse(timed([...TILELAB, ...flags.split(' ')]).stdout).timing;
}

function theirs(side, bot, games) {
  return JSON.parse(timed([baseline('playouts'), ...[side, bot, games, 1_000_000, 2048].map(String)]).stdout);
}

/** Returns a measurement of the rate, with enough games to last about this long. */
function lasting(seconds, play) {
  let games = 10;
  let trial = play(games);
  while (trial.seconds < seconds / 5) {
    games *= 8;
    trial = play(games);
  }
  return () => play(Math.ceil((games * seconds) / trial.seconds)).movesPerSecond;
}

function chartOf(points) {
  const svg = Plot.plot({
    document: parseHTML('<html></html>').document,
    style: { background: '#fff', color: '#222', fontSize: '12px' },
    height: 340,
    marginTop: 36,
    marginBottom: 40,
    marginRight: 60,
    x: { type: 'log', label: 'Side of the field' },
    y: { type: 'log', label: "Moves a second over the C++ program's" },
    color: { domain: Object.keys(COLOURS), range: Object.values(COLOURS) },
    marks: [
      Plot.axisX([3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 100], { text: String }),
      Plot.axisY(RATIOS, { text: String }),
      Plot.gridY(RATIOS),
      Plot.ruleY([1]),
      Plot.line(points, { x: 'side', y: 'ratio', stroke: 'bot', marker: 'dot' }),
      Plot.text(
        points,
        Plot.selectLast({ x: 'side', y: 'ratio', z: 'bot', fill: 'bot', text: 'bot', dx: 8, textAnchor: 'start' }),
      ),
    ],
  });
  svg.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
  return `${svg.outerHTML}\n`;
}

export default async function sidesSuite() {
  const points = [];
  for (const bot of Object.keys(COLOURS)) {
    for (const side of SIDES) {
      const rates = await alternate(
        3,
        lasting(0.8, (games) => ours(side, bot, games)),
        lasting(0.15, (games) => theirs(side, bot, games)),
      );
      const ratio = rates[0] / rates[1];
      const detail = `${rates.map((rate) => `${(rate / 1e6).toPrecision(3)}M`).join(' against ')} moves/s`;
      report(`${side}x${side} ${bot}: rate over the baseline's`, ratio, { atLeast: TARGET, detail });
      points.push({ side, bot, ratio });
    }
  }
  writeFileSync(`${CACHE}/sides.svg`, chartOf(points));
  console.log('  The chart is in bench/.cache/sides.svg');
}
