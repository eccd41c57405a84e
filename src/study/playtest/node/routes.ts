// The collector's side of protocol.ts, with its limits.
import { timingSafeEqual } from 'node:crypto';
import type { IncomingMessage, RequestListener } from 'node:http';
import { json } from 'node:stream/consumers';
import { checkMoves, checkOpening } from '../../../2048/formats/playtests/game.js';
import { InputError } from '../../../core/input-error.js';
import {
  type Invitation,
  MAX_UPLOAD_BYTES,
  type Receipt,
  type Refusal,
  type Upload,
  WRONG_UPLOAD,
} from '../protocol.js';

interface Collecting extends Invitation {
  secret: string;
  /** Rejects if the moves cannot be stored. */
  take(upload: Upload): Promise<Receipt | Refusal>;
}

type Answer = [status: number, body: Invitation | Receipt | Refusal];

/** Many testers may share an address, behind a router or a tunnel. */
const UPLOADS_A_SECOND = { tester: 20, address: 1000 };

export function collectorRoute({ secret, offers, take }: Collecting): RequestListener {
  const [byTester, byAddress] = [UPLOADS_A_SECOND.tester, UPLOADS_A_SECOND.address].map(rateLimit);
  const wanted = Buffer.from(`Bearer ${secret}`);
  const tooOften: Answer = [429, { error: 'uploads are coming too quickly' }];

  async function answer(request: IncomingMessage): Promise<Answer> {
    const { method, headers, socket } = request;
    const given = Buffer.from(headers.authorization ?? '');
    if (given.length !== wanted.length || !timingSafeEqual(given, wanted))
      return [403, { error: 'this link is not, or is no longer, that of this playtest' }];
    if (!byAddress(socket.remoteAddress ?? '')) return tooOften;
    if (method === 'GET') return [200, { offers }];
    if (method !== 'POST') return [405, { error: 'the collector takes only GET and POST' }];
    // Node reads no more of a body than its stated length.
    if (!(Number(headers['content-length']) <= MAX_UPLOAD_BYTES))
      return [413, { error: `an upload must state its length, and may have ${MAX_UPLOAD_BYTES} bytes` }];
    const upload = await uploadIn(request);
    if ('error' in upload) return [WRONG_UPLOAD, upload];
    if (!byTester(upload.tester)) return tooOften;
    const reply = await take(upload);
    return ['error' in reply ? WRONG_UPLOAD : 200, reply];
  }

  return async (request, response) => {
    // The cause names the designer's file, so a tester is not told it.
    const [status, body] = await answer(request).catch(
      (): Answer => [507, { error: 'it cannot store games just now' }],
    );
    const headers = { 'content-type': 'application/json', 'cache-control': 'no-store' };
    // Closing the connection spares reading the rest of a body that was refused.
    response
      .writeHead(status, status === 200 ? headers : { ...headers, connection: 'close' })
      .end(JSON.stringify(body));
  };
}

async function uploadIn(request: IncomingMessage): Promise<Upload | Refusal> {
  try {
    const value = await json(request);
    return { ...checkOpening(value), ...checkMoves(value) };
  } catch (error) {
    return { error: error instanceof InputError ? error.message : 'this is not the JSON of a game' };
  }
}

/** Returns a function that counts a request under its key, and says whether this second has room for it. */
function rateLimit(most: number): (key: string) => boolean {
  const counts = new Map<string, number>();
  let second = 0;
  return (key) => {
    const now = Math.floor(Date.now() / 1000);
    if (now !== second) counts.clear();
    second = now;
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    return count <= most;
  };
}
