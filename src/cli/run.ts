import { COMMANDS } from '../systems/index.js';
import { report } from './failure.js';
import type { Io } from './io.js';
import { named, readerFor } from './naming.js';
import { runRolling } from './rolling.js';

/** A plain roll is made at once. All else needs the catalogue of tools, which is loaded only then. */
async function dispatch(words: readonly string[], io: Io): Promise<number> {
  const [command, rest] = named(COMMANDS, words) ?? [];
  const typed = command && rest && readerFor(command).read(rest);
  if (command && typed && !typed.has('--help')) return runRolling(command, typed, io);
  const { execute, invocationOf } = await import('./invocation.js');
  return execute(await invocationOf(words, io), io);
}

/** Runs one command line, and gives its exit status. */
export function run(words: readonly string[], io: Io): Promise<number> {
  return dispatch(words, io).catch((error) => report(error, io));
}
