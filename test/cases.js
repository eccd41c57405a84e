// The files of test/cases/, whose README says what each folder holds.
import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';

/** Each has an `answer`, or else the `line` and the `cause` of its refusal. */
export const CASES = readdirSync('test/cases', { recursive: true })
  .filter((name) => name.endsWith('.in'))
  .map((name) => {
    const [game, group] = name.split(sep);
    const path = join('test/cases', name);
    const beside = (extension) => readFileSync(path.replace(/in$/, extension), 'utf8');
    if (group !== 'bad') return { game, path, answer: beside('ans') };
    const [, line, cause] = /^line (\d+): (.+)\n$/.exec(beside('why'));
    return { game, path, line, cause };
  });
