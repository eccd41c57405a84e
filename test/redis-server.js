// A real Redis server on a free loopback port, for the tests and the benchmark.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';

export const hasRedis = spawnSync('redis-server', ['--version']).status === 0;
export const PASSWORD = 'open-sesame';

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** The server keeps nothing on disk, so starting it again on its port gives an empty one. */
export async function startRedis(wantedPort, moreFlags = []) {
  const port = wantedPort ?? (await freePort());
  const child = spawn('redis-server', [
    '--port',
    port,
    '--bind',
    '127.0.0.1',
    '--save',
    '',
    '--requirepass',
    PASSWORD,
    ...moreFlags,
  ]);
  const ended = once(child, 'close');
  await new Promise((ready, fail) => {
    let log = '';
    child.stdout.on('data', (data) => {
      log += data;
      if (log.includes('Ready to accept')) ready();
    });
    ended.then(() => fail(new Error(`redis-server ended: ${log}`)));
  });
  const stop = async () => {
    child.kill('SIGKILL');
    await ended;
  };
  return { port, url: `redis://:${PASSWORD}@127.0.0.1:${port}`, stop, signal: (name) => child.kill(name) };
}
