// `wyrd test` and `wyrd next N` stand for longer commands.

import { whatFollows } from '../app/follow-ups.js';
import { testSystemFor } from '../app/standing-flags.js';
import { AFTER, SYSTEM } from '../engine/flags.js';
import { readWhole } from '../engine/read.js';
import { refuse, within } from '../engine/refusal.js';
import { takeFlag } from './args.js';
import type { Call } from './call.js';

export async function longhand([first = '', ...words]: readonly string[], call: Call): Promise<readonly string[]> {
  const { args, others } = takeFlag(words, first.toLowerCase() === 'test' ? SYSTEM : AFTER);
  const flagged = others.findIndex((word) => /^--|^-[a-z]/i.test(word));
  const [operands, flags] = flagged < 0 ? [others, []] : [others.slice(0, flagged), others.slice(flagged)];
  if (first.toLowerCase() === 'next') {
    if (operands.length === 0) return [first, ...words];
    const { entry, followUps } = whatFollows(await call.campaign(), args.text('--after') ?? 'last');
    if (followUps.length === 0) refuse(`nothing follows entry ${entry}.`);
    const chosen = followUps[within('next', () => readWhole(operands[0], 1, followUps.length)) - 1];
    return [...(chosen?.command.split(' ') ?? []), `--after=${entry}`, ...operands.slice(1), ...flags];
  }
  const [name, stat, ...mods] = operands;
  if (stat === undefined) refuse('test needs a name and a stat.\nFor example: wyrd test mira toughness hard +10');
  const standing = !call.io.scripted && !flags.includes('--no-use');
  const system = testSystemFor(await call.campaign(), args.text('--system'), mods, standing);
  return [system, 'test', stat, `--as=${name}`, ...mods.map((mod) => `--mod=${mod}`), ...flags];
}
