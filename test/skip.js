import { spawnSync } from 'node:child_process';

/** Skips the test of `context` unless `condition` holds, and says why: the reporter would only count it. */
export function skipUnless(condition, reason, { skip, task }) {
  if (condition) return;
  process.stderr.write(`Skipping "${task.name}": ${reason}.\n`);
  skip(reason);
}

/** Skips a test if a program that it needs is missing. Under CI, which installs them all, the test fails instead. */
export function needProgram(name, context) {
  const isThere = spawnSync(name, ['--version']).status === 0;
  if (!isThere && process.env.CI) throw new Error(`${name} is not on PATH`);
  skipUnless(isThere, `${name} is not on PATH`, context);
}
