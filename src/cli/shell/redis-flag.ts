import { InputError } from '../../core/input-error.js';

export const URL_VARIABLE = 'TILELAB_REDIS_URL';

/** The URL after `--redis`, or else the variable's. Commander does not check it, since its errors quote the value. */
export function redisUrl(flag: string | true | undefined): string {
  const url = typeof flag === 'string' ? flag : process.env[URL_VARIABLE];
  if (url) return url;
  throw new InputError(`--redis needs a URL, given after it or in ${URL_VARIABLE}`);
}
