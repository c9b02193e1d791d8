import { version } from '../../package.json';
import { flagsOf } from '../app/actions.js';
import type { Rulebook } from '../engine/rulebook.js';
import { Call } from './call.js';
import { HANDLERS } from './handlers.js';
import type { Invocation } from './invocation.js';
import { commandIn, commandsIn, invocationOf, refuseUnknown } from './invocation.js';
import type { Io } from './io.js';
import { EXIT } from './io.js';
import type { Batch } from './rolling.js';
import { runRolling } from './rolling.js';

async function explain(topic: string, rulebook: Rulebook, io: Io): Promise<string> {
  if (topic === '--version') return `${version}\n`;
  const [help, style] = [await import('../render/help.js'), await io.style()];
  const [found] = commandIn(topic.split(' '), rulebook) ?? [];
  if (found)
    return 'resolve' in found
      ? help.commandHelp(style, found, rulebook)
      : help.actionHelp(style, found, flagsOf(found));
  if (commandsIn(topic, rulebook).length > 0)
    return help.groupHelp(style, topic, commandsIn(topic, rulebook), rulebook);
  return topic === '' || topic.startsWith('-')
    ? help.overview(style, rulebook)
    : refuseUnknown(topic.split(' '), rulebook);
}

export async function execute(invocation: Invocation, io: Io, batch?: Batch): Promise<number> {
  if ('topic' in invocation)
    return io.write(await explain(invocation.topic, invocation.rulebook, io)).then(() => EXIT.resolved);
  const call = new Call(invocation.args, io);
  if ('command' in invocation) return runRolling(invocation.command, call, batch);
  const view = await (await HANDLERS[invocation.action.name as keyof typeof HANDLERS]())(call, execute);
  if (typeof view === 'number') return view;
  if (view) await call.show(view);
  return view?.faulty ? EXIT.fault : EXIT.resolved;
}

export const runLine = async (words: readonly string[], io: Io): Promise<number> =>
  execute(await invocationOf(words, io), io);
