import type { ActionName } from '../app/actions.js';
import type { Handler } from './handler.js';

function from<Module>(load: () => Promise<Module & Record<keyof Module, Handler>>) {
  return (name: keyof Module) => async (): Promise<Handler> => (await load())[name];
}
const rules = from(() => import('./handlers/rules.js'));
const journal = from(() => import('./handlers/journal.js'));
const characters = from(() => import('./handlers/characters.js'));
const settings = from(() => import('./handlers/settings.js'));
const story = from(() => import('./handlers/story.js'));
const clock = from(() => import('./handlers/clock.js'));
const procedures = from(() => import('./handlers/procedures.js'));
const odds = from(() => import('./handlers/odds.js'));

/** Each action's code is loaded only when it is run. */
export const HANDLERS: Record<ActionName, () => Promise<Handler>> = {
  odds: odds('odds'),
  advise: odds('advise'),
  rules: rules('rules'),
  'table list': rules('list'),
  'table show': rules('show'),
  'table export': rules('exportOne'),
  'table check': rules('check'),
  'table import': rules('importFile'),
  'table shuffle': rules('shuffle'),
  'procedure new': procedures('create'),
  'procedure list': procedures('list'),
  'procedure check': procedures('check'),
  replay: journal('replay'),
  verify: journal('verify'),
  repair: journal('repair'),
  log: journal('log'),
  amend: journal('amend'),
  undo: journal('undo'),
  seal: journal('seal'),
  salt: journal('salt'),
  unseal: journal('unseal'),
  note: story('note'),
  session: story('session'),
  recap: story('recap'),
  share: story('share'),
  advance: clock('advance'),
  status: clock('status'),
  'effect add': clock('add'),
  'effect end': clock('end'),
  next: journal('next'),
  test: journal('next'),
  'character set': characters('set'),
  'character show': characters('show'),
  'character list': characters('list'),
  'character rest': characters('rest'),
  'character remove': characters('remove'),
  'character import': characters('importFile'),
  'character group': characters('group'),
  init: settings('init'),
  alias: settings('alias'),
  use: settings('use'),
  batch: async () => (await import('./batch.js')).batch,
  shell: async () => (await import('./shell.js')).shell,
  completion: async () => (await import('./complete.js')).completion,
};
