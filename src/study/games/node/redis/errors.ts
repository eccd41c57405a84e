import { printable } from '../../../../core/wording.js';
import { errorCode } from '../../../../node/descriptors.js';
import type { Address } from './address.js';

const REPEAT_MILLISECONDS = 60_000;

/** Returns an `error` listener that reports each cause at most once a minute, and nothing after `ended`. */
export function errorReporter(
  address: Address,
  onNotice: (notice: string) => void,
  ended: AbortSignal,
): (error: Error) => void {
  const reportedAt = new Map<string, number>();
  return (error) => {
    if (ended.aborted) return;
    const cause = causeOf(error, address);
    if (performance.now() - (reportedAt.get(cause) ?? Number.NEGATIVE_INFINITY) < REPEAT_MILLISECONDS) return;
    if (reportedAt.size > 100) reportedAt.clear();
    reportedAt.set(cause, performance.now());
    onNotice(`trouble with Redis at ${address.name}: ${cause}; carrying on`);
  };
}

export function causeOf(error: Error, { tls, passwords }: Address): string {
  const code = errorCode(error);
  if (/NOAUTH/.test(error.message)) return 'it needs a password, as in redis://:PASSWORD@HOST';
  if (/WRONGPASS|invalid password/i.test(error.message)) return 'the password or the user name is wrong';
  if (/OOM command/.test(error.message)) return 'it is out of memory (see its maxmemory)';
  if (code === 'ECONNREFUSED') return 'the connection was refused, so no server seems to run there';
  if (code === 'ENOTFOUND' || code === 'EAI_AGAIN') return 'the host name was not found';
  if (code === 'ECONNRESET' && !tls) return 'the connection was reset (a TLS port needs rediss://)';
  if (/certificate/.test(error.message))
    return `${printable(error.message)} (NODE_EXTRA_CA_CERTS can name your own authority)`;
  // The script's hash is cut off, so that one cause is not reported once for each script.
  const message = error.message.replace(/\.? script: \w+, on @user_script.*/, '') || String(code);
  // A server's error may quote the command, and with it the password.
  return printable(passwords.reduce((text, password) => text.replaceAll(password, '***'), message));
}
