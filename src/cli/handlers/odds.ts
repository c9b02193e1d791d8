import { VARY } from '../../app/actions.js';
import { askFrom } from '../../app/ask.js';
import * as app from '../../app/odds.js';
import {
  AFTER,
  APPLY,
  askFlags,
  CAMPAIGN,
  JOURNAL,
  OUTPUT,
  PIN,
  SECRET,
  SEED,
  TABLES,
  USE,
} from '../../engine/flags.js';
import { refuse } from '../../engine/refusal.js';
import { fieldsNamed } from '../../odds/odds.js';
import { headlineOf, oddsView } from '../../render/odds.js';
import { BUILT_IN } from '../../systems/index.js';
import { ArgsParser, named } from '../args.js';
import { Call } from '../call.js';
import type { Handler } from '../handler.js';
import { plainInvocation, writtenOut } from '../invocation.js';
import { workspaceFor } from '../rolling.js';

export const odds: Handler = async ({ args: { operands }, io }) => {
  const { line } = await writtenOut(operands, io);
  const [command, rest = []] = named(BUILT_IN.commands, line) ?? [];
  if (!command) {
    plainInvocation(line.slice(0, 2));
    refuse('odds goes before a command that rolls.\nFor example: wyrd odds roll 4d6kh3');
  }
  // These change no chance, and are let through so that `odds` can go before a replay line or an alias.
  const idle = [SEED, JOURNAL, SECRET, APPLY];
  const flags = [...askFlags(command), VARY, ...OUTPUT, TABLES, PIN, CAMPAIGN, AFTER, USE, ...idle];
  const args = new ArgsParser(`odds ${command.name}`, flags).parse(rest);
  const call = new Call(args, io);
  const output = call.output('--field');
  const terse =
    (args.has('--vary') || output.brief) &&
    output.field === undefined &&
    output.format !== 'json' &&
    output.format !== 'csv';
  const cells = await app.odds(await workspaceFor(command, call), askFrom(command, args.values, args.operands), {
    ...(await call.askOptions()),
    vary: args.all('--vary'),
    fields: (request) => (terse ? [headlineOf(request)] : fieldsNamed(command, output.field)),
  });
  await call.show(oddsView(cells, output));
  return 0;
};
