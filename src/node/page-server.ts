// The library's side of http-server.ts. It is apart, so that its types compile without Node's.
import { startServer } from './http-server.js';

export interface PageServer {
  url: string;
  close(): Promise<void>;
}

export interface Listening {
  /** Default: 127.0.0.1, which only this machine can reach. */
  host?: string;
  /** Default: 2048. 0 picks a free one. */
  port?: number;
}

/** Serves the page to this machine alone. */
export function servePage({ port }: Pick<Listening, 'port'> = {}): Promise<PageServer> {
  return startServer({ port }, new Map());
}
