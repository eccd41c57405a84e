/** Skips the test of `context` unless `condition` holds, and says why: the reporter would only count it. */
export function skipUnless(condition, reason, { skip, task }) {
  if (condition) return;
  process.stderr.write(`Skipping "${task.name}": ${reason}.\n`);
  skip(reason);
}
