import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { get } from 'node:http';
import { expect, test } from 'vitest';
import { startTilelab, tilelab } from '../command.js';

async function serve() {
  const running = startTilelab('serve --port 0');
  await once(running.child.stdout, 'data');
  return { ...running, url: new URL(running.output.stdout) };
}

/** Sends the path as it is written, which `fetch` would tidy first. */
async function statusOf({ hostname, port }, path) {
  const [response] = await once(get({ hostname, port, path }), 'response');
  response.resume();
  return response.statusCode;
}

test('prints its address, serves every file of the page, and stops on Ctrl-C', async () => {
  const { url, child, ended } = await serve();
  expect(await (await fetch(`${url}?from=a-link`)).text()).toContain('<title>tilelab</title>');
  for (const name of readdirSync('dist/lib/web')) expect(await statusOf(url, `/${name}`), name).toBe(200);
  expect((await fetch(`${url}page.js`)).headers.get('content-type')).toMatch(/^text\/javascript/);
  child.kill('SIGINT');
  expect(await ended).toMatchObject({ status: 130, stdout: expect.stringMatching(/^http:\/\/127\.0\.0\.1:\d+\/\n$/) });
});

test('serves nothing else', async () => {
  const { url } = await serve();
  for (const path of ['/node.js', '/../node.js', '/%2e%2e/node.js', '/..\\node.js', '/%', '//', '/page.js/']) {
    expect(await statusOf(url, path), path).toBe(404);
  }
  expect((await fetch(url, { method: 'POST' })).status).toBe(405);
});

test('explains a port that is taken, or that is none', async () => {
  const { port } = (await serve()).url;
  expect(tilelab(`serve --port ${port}`)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: `error: port ${port} is taken by another program; name another with --port, or let --port 0 pick a free one\n`,
  });
  expect(tilelab('serve --port 65536')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/--port.*0 to 65535/),
  });
});
