// Preloaded into a measured process. Linux hands a parent's `maxRSS` down to its child, so there we ask /proc.
const { existsSync, readFileSync, writeSync } = require('node:fs');

function peakKilobytes() {
  if (!existsSync('/proc/self/status')) return process.resourceUsage().maxRSS;
  return /VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1];
}

if (require('node:worker_threads').isMainThread)
  process.on('exit', () => writeSync(2, `peak memory: ${peakKilobytes()} KB\n`));
