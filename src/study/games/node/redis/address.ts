import { isIP } from 'node:net';
import type { ConnectionOptions } from 'node:tls';
import { InputError } from '../../../../core/input-error.js';

export interface Address {
  /** Holds the password, so it is never shown. */
  url: string;
  /** Where the server is, without the user or the password. */
  name: string;
  tls: ConnectionOptions | undefined;
  /** What to blank out of the server's messages. */
  passwords: string[];
}

/** TLS is decided here, since ioredis knows only a lower-case `rediss://` and sends no server name. */
export function parseAddress(text: string): Address {
  const url = checkUrl(text);
  if (url.searchParams.get('tls')) url.protocol = 'rediss:';
  // ioredis would let this parameter, even an empty one, replace our option.
  url.searchParams.delete('tls');
  const host = url.hostname.replace(/^\[|[\].]$/g, '');
  // The standard allows no IP address as a server name.
  const tls = isIP(host) ? {} : { servername: host };
  return {
    url: url.href,
    name: `${url.protocol}//${url.host}${url.pathname}`,
    tls: url.protocol === 'rediss:' ? tls : undefined,
    passwords: [decodeURIComponent(url.password), url.searchParams.get('password') ?? ''].filter(Boolean),
  };
}

function checkUrl(text: string): URL {
  try {
    const url = new URL(text);
    decodeURIComponent(url.username + url.password);
    const isRedis = url.protocol === 'redis:' || url.protocol === 'rediss:';
    if (isRedis && url.hostname && /^\/?\d*$/.test(url.pathname) && !url.hash) return url;
  } catch {
    // Refused below, and without quoting the URL, which may hold a password.
  }
  throw new InputError(
    'a Redis URL looks like redis://:PASSWORD@HOST:PORT/DB, or rediss:// for TLS; percent-encode @ : / # % in the password',
  );
}
