import { version } from '../../package.json';
import { flagsOf } from '../app/actions.js';
import { BUILT_IN } from '../systems/index.js';
import { named } from './args.js';
import { Call } from './call.js';
import { HANDLERS } from './handlers.js';
import type { Invocation } from './invocation.js';
import { commandsIn, inFull, invocationOf, NAMED, refuseUnknown } from './invocation.js';
import type { Io } from './io.js';
import { EXIT } from './io.js';
import type { Batch } from './rolling.js';
import { runRolling } from './rolling.js';

async function explain(topic: string, io: Io): Promise<string> {
  if (topic === '--version') return `${version}\n`;
  const [help, style] = [await import('../render/help.js'), await io.style()];
  const [found] = named(NAMED, inFull(topic.split(' '))) ?? [];
  if (found)
    return 'resolve' in found
      ? help.commandHelp(style, found, BUILT_IN)
      : help.actionHelp(style, found, flagsOf(found));
  if (commandsIn(topic).length > 0) return help.groupHelp(style, topic, commandsIn(topic), BUILT_IN);
  return topic === '' || topic.startsWith('-')
    ? help.overview(style, NAMED, BUILT_IN)
    : refuseUnknown(topic.split(' '), []);
}

export async function execute(invocation: Invocation, io: Io, batch?: Batch): Promise<number> {
  if ('topic' in invocation) return io.write(await explain(invocation.topic, io)).then(() => EXIT.resolved);
  const call = new Call(invocation.args, io);
  if ('command' in invocation) return runRolling(invocation.command, call, batch);
  const view = await (await HANDLERS[invocation.action.name as keyof typeof HANDLERS]())(call, execute);
  if (typeof view === 'number') return view;
  if (view) await call.show(view);
  return view?.faulty ? EXIT.fault : EXIT.resolved;
}

export const runLine = async (words: readonly string[], io: Io): Promise<number> =>
  execute(await invocationOf(words, io), io);
