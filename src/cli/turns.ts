// The rolls that one command line asks for: one, or one for each of -n and each row of --each.
import type { Turn } from '../campaign/play.js';
import type { Command } from '../engine/command.js';
import { holdTo, LIMITS } from '../engine/limits.js';
import { refuse, within } from '../engine/refusal.js';
import { readSeed } from '../engine/seed.js';
import { readWhole } from '../engine/typed.js';
import { freshSeed } from '../fresh-seed.js';
import { castIn, requester, withSheets } from './asking.js';
import type { Typed } from './flags.js';
import type { Io } from './io.js';
import type { Place } from './place.js';

export interface Turns {
  readonly count: number;
  /** Where the numbering of seeds starts. */
  readonly from: number;
  at(index: number): Turn;
}

function countIn(typed: Typed, flag: string, shown: string, most: number): number | undefined {
  const text = typed.text(flag);
  return text === undefined ? undefined : within(shown, () => readWhole(text, 1, most));
}

export function seedIn(typed: Typed): string | undefined {
  return typed.has('--seed') ? within('--seed', () => readSeed(typed.text('--seed'))) : undefined;
}

/** Checks every row before any is rolled. */
export async function turnsFor(command: Command, typed: Typed, place: Place, io: Io): Promise<Turns> {
  const times = countIn(typed, '--times', '-n', LIMITS.times.most);
  const from = countIn(typed, '--from', '--from', 1e15) ?? 1;
  const file = typed.text('--each');
  if (typed.has('--from') && !(times && typed.has('--seed') && file === undefined))
    refuse('--from numbers the seeds of one run, so it needs -n and --seed, and no --each.');
  if (typed.has('--summary') && !times && file === undefined)
    refuse('--summary sums up many rolls. Add -n N or --each FILE.');
  if (typed.has('--dice') && file !== undefined)
    refuse('--dice gives the dice of one roll, so it cannot go with --each. Use a dice column.');
  const seed = seedIn(typed) ?? freshSeed();

  const given =
    file === undefined ? [{ where: '', typed }] : await (await import('./each.js')).eachRow(command, typed, file, io);
  const requestOf = await withSheets(place);
  const rows = given.map(({ where, typed: flags }, index) => {
    const read = () => {
      if (times && flags.has('--dice'))
        refuse('--dice gives the dice of one roll, so it cannot go with -n. Leave one out.');
      const row = {
        request: requester(command, flags, place),
        cast: castIn(command, flags, place),
        seed: where ? `${seed}/${index + 1}` : seed,
      };
      if (typed.has('--apply') && Object.keys(row.cast).length === 0)
        refuse('--apply writes to a sheet. Say whose, with --as NAME.');
      requestOf(row);
      return row;
    };
    return where ? within(where, read) : read();
  });

  const each = times ?? 1;
  holdTo(LIMITS.times, rows.length * each);
  return {
    count: rows.length * each,
    from,
    at(index) {
      const row = rows[Math.floor(index / each)] as Turn;
      return times ? { request: row.request, cast: row.cast, seed: `${row.seed}/${from + (index % each)}` } : row;
    },
  };
}
