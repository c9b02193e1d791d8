import { amend, undo } from '../../campaign/corrections.js';
import { commandOf, readRecord, tablesOf } from '../../campaign/stored-record.js';
import type { Command } from '../../engine/command.js';
import { Misfit } from '../../engine/hand.js';
import { refuse } from '../../engine/refusal.js';
import { type Asked, checkRequest, type Setting } from '../../engine/request.js';
import { type Resolution, resolveRequest } from '../../engine/resolution.js';
import { printable } from '../../engine/typed.js';
import { SYSTEMS, tablesWith } from '../../systems/index.js';
import { askedIn, castIn } from '../asking.js';
import type { Action } from '../catalogue.js';
import { APPLY, CAMPAIGN, EXIT_STATUS, hintFor, OUTPUT, requestFlags, SECRET, TABLES } from '../common-flags.js';
import { FlagReader } from '../flags.js';
import { campaignFlagsIn } from '../invocation.js';
import { EXIT } from '../io.js';
import { needCampaign, placeFor } from '../place.js';
import { Printer } from '../printer.js';
import { warnOf } from '../rolling.js';
import { rollIn } from './replay.js';
import { tableFinder } from './stored.js';

export const undoLast: Action = async (typed, io) => {
  const { entry, restored } = await undo(await needCampaign(typed, io));
  await io.write(`Entry ${entry.entry} undoes entry ${entry.undoes}: ${printable(restored.join('; '))}.\n`);
};

/** One of the entry's own dice that no longer fits is dropped; one that is given now is refused, as in any roll. */
function resolveDropping(
  command: Command,
  asked: Required<Asked>,
  setting: Setting,
  seed: string,
  mayDrop: (misfit: Misfit) => boolean,
): Resolution {
  try {
    return resolveRequest(checkRequest(command, asked, setting), seed);
  } catch (error) {
    if (!(error instanceof Misfit && mayDrop(error))) throw error;
    const { [error.roll]: _, ...dice } = asked.dice;
    return resolveDropping(command, { ...asked, dice }, setting, seed, mayDrop);
  }
}

export const amendEntry: Action = async ({ operands }, io) => {
  const {
    typed: chosen,
    others: [number = ''],
  } = campaignFlagsIn(operands);
  const campaign = await needCampaign(chosen, io);
  const entry = await campaign.entry(number);
  const record = readRecord(rollIn(entry));
  const command = commandOf(record);
  const correcting = [...requestFlags(command), TABLES, SECRET, APPLY];
  const hint = (flag: string) => (flag === '--seed' ? 'An amendment keeps the dice, so leave it out.' : hintFor(flag));
  const typed = new FlagReader(
    `amend of ${command.name}`,
    [...correcting, ...OUTPUT, EXIT_STATUS, CAMPAIGN],
    hint,
  ).read(operands.toSpliced(operands.indexOf(number), 1));
  if (typed.operands.length === 0 && !correcting.some(({ name }) => typed.values.has(name))) {
    refuse(`say what to correct in entry ${number}.\nFor example: wyrd amend ${number} --mod +10`);
  }

  const place = await placeFor(typed, io);
  const versions = typed.has('--tables') ? [] : tablesOf(record, tableFinder(typed, io, campaign));
  const tables = tablesWith([...place.tables.own.values(), ...versions]);
  const origin = {
    inCampaign: true,
    tablePaths: [...(place.origin.tablePaths ?? []), ...versions.map(({ digest }) => campaign.versionPath(digest))],
  };
  const given = askedIn(command, typed);
  const recast = castIn(command, typed, place);
  const kept = Object.entries(record.input).filter(
    ([key]) => !((command.inputs[key]?.shape.sheet?.whose ?? '') in recast),
  );
  const asked = {
    input: { ...Object.fromEntries(kept), ...given.input },
    mods: typed.has('--mod') ? given.mods : record.mods,
    dice: { ...record.dice, ...given.dice },
    rules: { ...record.rules, ...given.rules },
    label: given.label ?? record.label,
  };
  const mayDrop = ({ roll, message }: Misfit) => {
    if (Object.hasOwn(given.dice, roll)) return false;
    io.warn(`dropped a die from the table that no longer fits, and rolled it from the seed. ${message}`);
    return true;
  };

  const show = await new Printer(io).open(command, typed);
  const played = await amend(campaign, entry, {
    recast,
    origin,
    apply: typed.switched('--apply'),
    secret: typed.switched('--secret'),
    resolve: (fill) => resolveDropping(command, asked, { systems: SYSTEMS, tables, fill }, record.seed, mayDrop),
  });
  warnOf(played, io);
  await io.write(show(played, origin));
  return typed.has('--exit-status') && !played.resolution.achieved ? EXIT.fault : EXIT.resolved;
};
