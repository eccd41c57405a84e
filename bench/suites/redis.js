import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Redis } from 'ioredis';
import { hasRedis, startRedis } from '../../test/redis-server.js';
import { alternate, CACHE, report, TILELAB, timed } from '../measure.js';

const STUDY_SECONDS = 20;

function rateOf(games, ...flags) {
  const args = `2048 study --size 5 --bot greedy --goal none --seed 1 --json --games ${games}`.split(' ');
  return JSON.parse(timed([...TILELAB, ...args, ...flags]).stdout).timing;
}

async function startWorker(url) {
  const child = spawn(TILELAB[0], [TILELAB[1], 'worker', '--redis', url, '--threads', '1']);
  await once(child.stderr, 'data');
  return child;
}

/** What the server sent, received and spent for each shard of a study. */
async function reportTraffic(client, name, study) {
  const reading = async () => {
    const info = await client.info();
    const sum = (...fields) =>
      fields.reduce((total, field) => total + Number(new RegExp(`^${field}:([\\d.]+)`, 'm').exec(info)[1]), 0);
    const shards = Number(await client.get('bull:tilelab:id'));
    return {
      shards,
      bytes: sum('total_net_input_bytes', 'total_net_output_bytes'),
      seconds: sum('used_cpu_sys', 'used_cpu_user'),
    };
  };
  const before = await reading();
  const { seconds } = study();
  const after = await reading();
  const shards = after.shards - before.shards;
  report(`${name}: shards a second for each thread`, shards / seconds / 2);
  report(`${name}: KB through the server for each shard`, (after.bytes - before.bytes) / 1000 / shards);
  report(`${name}: ms of the server's CPU for each shard`, (1000 * (after.seconds - before.seconds)) / shards);
}

export default async function redisSuite() {
  if (!hasRedis) throw new Error('this suite needs redis-server on PATH');
  const server = await startRedis();
  const client = new Redis(server.url);
  const workers = await Promise.all([startWorker(server.url), startWorker(server.url)]);
  try {
    const games = Math.round((100_000 * STUDY_SECONDS) / rateOf(100_000, '--threads', '2').seconds);
    const [far, near] = await alternate(
      3,
      () => rateOf(games, '--redis', server.url).movesPerSecond,
      () => rateOf(games, '--threads', '2').movesPerSecond,
    );
    report('two one-thread workers over two local threads', far / near, { atLeast: 0.9, detail: `${games} games` });
    const fewer = Math.round(games / 2);
    await reportTraffic(client, 'a study', () => rateOf(fewer, '--redis', server.url));
    await reportTraffic(client, 'with --games-out', () =>
      rateOf(fewer, '--redis', server.url, '--games-out', `${CACHE}/games.csv`),
    );
  } finally {
    for (const worker of workers) worker.kill();
    client.disconnect();
    await server.stop();
  }
}
