// From typed flags to what the engine is asked.
import type { Cast } from '../campaign/consequences.js';
import type { Turn } from '../campaign/play.js';
import type { Command } from '../engine/command.js';
import { flagOf } from '../engine/inputs.js';
import { quoted, refuse, within } from '../engine/refusal.js';
import { type Asked, checkRequest, type Request, type Setting } from '../engine/request.js';
import { readPair } from '../engine/typed.js';
import { SYSTEMS } from '../systems/index.js';
import { partiesOf, partyFlag } from './common-flags.js';
import type { Typed } from './flags.js';
import type { Place } from './place.js';

function pairsIn(typed: Typed, flag: string, form: string): Record<string, string> {
  return Object.fromEntries(typed.all(flag).map((pair) => within(flag, () => readPair(pair, form))));
}

export function rulesIn(typed: Typed): Record<string, string> {
  return pairsIn(typed, '--rule', 'ID=VALUE, such as degrees=tens-digits');
}

export function askedIn(command: Command, typed: Typed): Required<Asked> {
  const shapes = Object.entries(command.inputs);
  const [stray] = typed.operands;
  if (stray !== undefined && !shapes.some(([, { shape }]) => shape.operand)) {
    refuse(
      `${command.name} takes only flags, and ${quoted(stray)} follows none. Put a value with spaces in quotation marks.`,
    );
  }
  const input = shapes.map(([key, { shape }]) => {
    const value = shape.operand && stray !== undefined ? typed.operands.join(' ') : typed.values.get(flagOf(key));
    return [key, value === false && shape.placeholder ? null : value] as const;
  });
  return {
    input: Object.fromEntries(input.filter(([, value]) => value !== undefined)),
    mods: typed.all('--mod'),
    dice: pairsIn(typed, '--dice', 'NAME=FACES, such as focus=23'),
    rules: rulesIn(typed),
    label: typed.text('--label') ?? null,
  };
}

export function castIn(command: Command, typed: Typed, { campaign }: Place): Cast {
  const parts = partiesOf(command).flatMap((party) => {
    const name = typed.text(partyFlag(party));
    if (name !== undefined && !campaign)
      refuse(`${partyFlag(party)} names a character, and characters live in a campaign. Make one with: wyrd init`);
    return name === undefined ? [] : [[party, name] as const];
  });
  return Object.fromEntries(parts);
}

/** A request that is checked once, unless sheets fill it in, which may have changed since the last roll. */
export function requester(command: Command, typed: Typed, place: Place): (fill?: Setting['fill']) => Request {
  const { input, rules, ...rest } = askedIn(command, typed);
  const table = place.tableInFile && { table: place.tableInFile };
  const asked = { ...rest, input: { ...input, ...table }, rules: { ...place.campaign?.settings.rules, ...rules } };
  const check = (fill?: Setting['fill']) =>
    checkRequest(command, asked, { systems: SYSTEMS, tables: place.tables, fill });
  let plain: Request | undefined;
  return (fill) => {
    if (fill) return check(fill);
    plain ??= check();
    return plain;
  };
}

/** Makes requests with the campaign's sheets as they now stand. Outside a campaign, none of its code is loaded. */
export async function withSheets({ campaign }: Place): Promise<(turn: Pick<Turn, 'request' | 'cast'>) => Request> {
  if (!campaign) return (turn) => turn.request();
  const sheets = await campaign.sheets();
  const { requestOf } = await import('../campaign/play.js');
  return (turn) => requestOf(turn, sheets);
}
