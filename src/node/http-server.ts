import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type RequestListener, type ServerResponse } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { checkWhole, InputError } from '../core/input-error.js';
import { quoted } from '../core/wording.js';
import { errorCode, systemCause } from './descriptors.js';
import type { Listening, PageServer } from './page-server.js';

interface PageFile {
  type: string;
  bytes: Buffer;
}

export const USUAL_PORT = 2048;
export const MAX_PORT = 65535;
export const USUAL_HOST = '127.0.0.1';
const TEXT = 'text/plain; charset=utf-8';
const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
};

/** Serves the page, and beside it each of the `routes` under its path. */
export async function startServer(
  { host = USUAL_HOST, port = USUAL_PORT }: Listening,
  routes: Map<string, RequestListener>,
): Promise<PageServer> {
  checkWhole(port, 'the port', 0, MAX_PORT);
  // Node takes an empty host for every address.
  if (typeof host !== 'string' || host.trim() === '') throw new InputError('the host must be a name or an address');
  const files = readPage();
  const server = createServer((request, response) => {
    const [path] = (request.url ?? '/').split('?');
    const route = routes.get(path);
    if (route) route(request, response);
    else sendFile(files.get(path === '/' ? '/index.html' : path), request, response);
  });
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    throw new InputError(listeningFault(error, host, port));
  }
  const bound = server.address() as AddressInfo;
  const name = ['0.0.0.0', '::'].includes(bound.address) ? addressOnNetwork() : host;
  return {
    url: `http://${isIPv6(name) ? `[${name}]` : name}:${bound.port}/`,
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}

function listeningFault(error: unknown, host: string, port: number): string {
  const code = errorCode(error);
  if (code === 'EADDRINUSE') return `port ${port} is taken by another program`;
  if (code === 'EACCES') return `port ${port} cannot be used: ${systemCause(error)}`;
  return `${quoted(host)} is not an address of this computer (${code}); 0.0.0.0 stands for all of them`;
}

/** Home and office networks come first, since a computer may also have addresses for containers and tunnels. */
function addressOnNetwork(): string {
  const all = Object.values(networkInterfaces()).flatMap((addresses) => addresses ?? []);
  const outer = all.filter(({ family, internal }) => family === 'IPv4' && !internal).map(({ address }) => address);
  const within = (prefix: string): string | undefined => outer.find((address) => address.startsWith(prefix));
  return within('192.168.') ?? within('10.') ?? outer[0] ?? USUAL_HOST;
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

function sendFile(file: PageFile | undefined, { method }: IncomingMessage, response: ServerResponse): void {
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
