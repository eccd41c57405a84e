// Builds a released commit from the repository's history, as a baseline.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { CACHE } from './measure.js';

/** The path of that commit's command, or undefined if the history lacks the commit, as a shallow clone's does. */
export function releasedCli(commit) {
  const folder = `${CACHE}/${commit}`;
  if (!existsSync(folder)) {
    const archive = spawnSync('git', ['archive', commit], { maxBuffer: 2 ** 30 });
    if (archive.status !== 0) return undefined;
    // It gets its name only once it is built, so an interrupted build is not taken for a whole one.
    const building = `${folder}.building`;
    rmSync(building, { recursive: true, force: true });
    mkdirSync(building);
    execFileSync('tar', ['-x', '-C', building], { input: archive.stdout });
    execFileSync(process.execPath, ['scripts/prepare.js'], { cwd: building, stdio: 'inherit' });
    renameSync(building, folder);
  }
  return `${folder}/dist/cli.js`;
}
