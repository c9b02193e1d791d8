import { BUILT_IN } from '../systems/index.js';
import { named, parserFor } from './args.js';
import { Call } from './call.js';
import { reportError } from './failure.js';
import type { Io } from './io.js';
import { runRolling } from './rolling.js';

/** A plain roll is made at once. All else needs the catalogue, which is loaded only then. */
async function dispatch(words: readonly string[], io: Io): Promise<number> {
  const [command, rest] = named(BUILT_IN.builtInUnder(words[0]?.toLowerCase() ?? ''), words) ?? [];
  const args = command && !command.added && rest && parserFor(command).parse(rest);
  if (command && args && !args.has('--help')) return runRolling(command, new Call(args, io));
  return (await import('./execute.js')).runLine(words, io);
}

/** Runs one command line, and gives its exit status. */
export function run(words: readonly string[], io: Io): Promise<number> {
  return dispatch(words, io).catch((error) => reportError(error, io));
}
