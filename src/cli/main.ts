import { Command, CommanderError } from 'commander';
import { InputError } from '../core/input-error.js';
import { addressLimit } from '../node/address-space.js';
import { noteRepeatedFlags } from './shell/flags.js';
import { LocatedError } from './shell/inputs.js';
import { EXIT, flush, print, tell } from './shell/output.js';
import { GAMES, VERBS } from './verbs.js';

/** Set by the build. */
declare const VERSION: string;

async function createProgram(args: string[]): Promise<Command> {
  const program = new Command('tilelab')
    .description('Replay, study and solve the grid games 2048 and Ten Drops.')
    .version(VERSION)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ writeOut: print, writeErr: (text) => tell(text.replace(/\n$/, '')) });
  const named = Object.keys(VERBS).filter((name) => name.split(' ').every((word, at) => word === args[at]));
  for (const name of named.length > 0 ? named : Object.keys(VERBS)) {
    const { define, example } = await VERBS[name]();
    const command = name.split(' ').reduce(subcommand, program);
    define(command.addHelpText('after', `\nExample:\n  ${example}`));
    noteRepeatedFlags(command);
  }
  return program;
}

function subcommand(parent: Command, name: string): Command {
  return (
    parent.commands.find((command) => command.name() === name) ?? parent.command(name).description(GAMES[name] ?? '')
  );
}

function exitCodeAfter(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  if (process.exitCode === EXIT.interrupted && (error as Error)?.name === 'AbortError') return EXIT.interrupted;
  if (error instanceof LocatedError) tell(error.message);
  else if (error instanceof InputError) tell(`error: ${error.message}`);
  else tell(`tilelab: ${error instanceof Error ? error.message : error}`);
  return EXIT.badInput;
}

async function main(args: string[]): Promise<void> {
  try {
    if (addressLimit() < Infinity && (await import('./shell/restart.js')).restartWithinLimit()) return;
    await (await createProgram(args)).parseAsync(args, { from: 'user' });
  } catch (error) {
    const code = exitCodeAfter(error);
    flush();
    process.exit(code);
  }
  flush();
}

void main(process.argv.slice(2));
