import { type Command, Help } from 'commander';
import type { Problem } from '../../contest/problem.js';
import { InputError } from '../../core/input-error.js';
import { flag, seedOption, wholeFlag } from '../shell/flags.js';

/** Gives a verb the flags that choose generated tests, and lists the shapes in its help. */
export function addGeneratorFlags(command: Command, { shapes, minSide, maxSide, spacing }: Problem<unknown>): Command {
  const names = shapes.map(({ name }) => name);
  const shapeFlag = flag<string, void>((name) => {
    if (names.includes(name)) return name;
    throw new InputError(`the shapes are ${names.join(', ')}`);
  });
  const width = Math.max(...names.map(({ length }) => length));
  const list = shapes.map(({ name, description }) => `  ${name.padEnd(width)}  ${description}\n`).join('');
  command
    .configureHelp({
      // `addHelpText` would put the list after the example, which must end the help.
      formatHelp: (self, help) => `${Help.prototype.formatHelp.call(help, self, help)}\nShapes:\n${list}`,
    })
    .addOption(seedOption())
    .option('--shape <NAME>', 'only tests of this shape', shapeFlag)
    .option('--max-size <N>', `the largest side of a field, ${minSide} to ${maxSide}`, wholeFlag(minSide, maxSide));
  return spacing ? command.option('--spaced', 'put spaces between the digits of a row') : command;
}
