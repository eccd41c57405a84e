import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';

/** The WHATWG rule: a byte-order mark decides, or else it is UTF-8. */
export function encodingOf(bytes: Uint8Array): string {
  return getBOMEncoding(bytes) ?? 'utf-8';
}

export function textOf(bytes: Uint8Array, { keepMark = false } = {}): string {
  return new TextDecoder(encodingOf(bytes), { ignoreBOM: keepMark }).decode(bytes);
}
