import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { checkWhole, InputError } from '../core/input-error.js';
import { errorCode, systemCause } from './descriptors.js';

export interface PageServer {
  url: string;
  close(): Promise<void>;
}

interface PageFile {
  type: string;
  bytes: Buffer;
}

export const USUAL_PORT = 2048;
export const MAX_PORT = 65535;
const HOST = '127.0.0.1';
const TEXT = 'text/plain; charset=utf-8';
const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
};

/** Serves the page to this machine alone. Port 0 picks a free one. */
export async function servePage({ port = USUAL_PORT }: { port?: number } = {}): Promise<PageServer> {
  checkWhole(port, 'the port', 0, MAX_PORT);
  const files = readPage();
  const server = createServer((request, response) => answer(files, request, response));
  try {
    await once(server.listen(port, HOST), 'listening');
  } catch (error) {
    const cause =
      errorCode(error) === 'EADDRINUSE' ? 'is taken by another program' : `cannot be used: ${systemCause(error)}`;
    throw new InputError(`port ${port} ${cause}`);
  }
  return {
    url: `http://${HOST}:${(server.address() as AddressInfo).port}/`,
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}

/** The files by their URL's path. They are read once, so no request ever names a file on the disk. */
function readPage(): Map<string, PageFile> {
  const folder = fileURLToPath(new URL('web', import.meta.url));
  return new Map(
    readdirSync(folder).map((name) => [
      `/${name}`,
      { type: TYPES[extname(name)] ?? TEXT, bytes: readFileSync(join(folder, name)) },
    ]),
  );
}

function answer(files: Map<string, PageFile>, { method, url = '/' }: IncomingMessage, response: ServerResponse): void {
  const [path] = url.split('?');
  const file = files.get(path === '/' ? '/index.html' : path);
  if (method !== 'GET' && method !== 'HEAD') {
    response.writeHead(405, { 'content-type': TEXT, allow: 'GET, HEAD' }).end('The page can only be read.\n');
  } else if (!file) {
    response.writeHead(404, { 'content-type': TEXT }).end('Not found. The page is at /.\n');
  } else {
    response.writeHead(200, {
      'content-type': file.type,
      'content-length': file.bytes.length,
      'cache-control': 'no-cache',
      'x-content-type-options': 'nosniff',
    });
    response.end(file.bytes);
  }
}
