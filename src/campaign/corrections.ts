// Amending and undoing. Neither rewrites the journal: each is a further entry.
import { refuse } from '../engine/refusal.js';
import type { Origin } from '../engine/replay-line.js';
import type { Setting } from '../engine/request.js';
import type { Resolution } from '../engine/resolution.js';
import { type Campaign, hasChanges, type Ledger } from './campaign.js';
import { applyOutcome, type Cast, castFrom, describe, fillFrom, netOf, overshoots } from './consequences.js';
import type { Entry } from './entry.js';
import { keptRecord, marginOf, type Played } from './play.js';
import { reversed, type Shift } from './sheets.js';

/** The entries that changed a sheet, or were meant to, and are not undone; oldest first, and without their records. */
async function standing(ledger: Ledger): Promise<Entry[]> {
  const entries = new Map<number, Entry>();
  for await (const entry of ledger.entries(hasChanges)) {
    if (entry.undoes) entries.delete(entry.undoes);
    else if (entry.changes) entries.set(entry.entry, { ...entry, record: undefined });
  }
  return [...entries.values()];
}

export function undo(campaign: Campaign): Promise<{ entry: Entry; restored: string[] }> {
  return campaign.write(async (ledger) => {
    const last =
      (await standing(ledger)).findLast(({ changes }) => changes?.length) ??
      refuse('there is no change to a sheet left to undo.');
    const changes = (last.changes ?? []).map(reversed).reverse();
    for (const change of changes) ledger.sheets.apply(change);
    const entry = ledger.add('undo', { undoes: last.entry, changes }, { secret: last.secret });
    return { entry, restored: changes.map((change) => describe(change, ledger.sheets)) };
  });
}

export interface Amendment {
  /** The parts that are cast anew, whose inputs come afresh from their sheets. */
  readonly recast: Cast;
  readonly apply?: boolean;
  readonly secret?: boolean;
  readonly origin: Origin;
  resolve(fill: Setting['fill']): Resolution;
}

export function amend(campaign: Campaign, entry: Entry, amendment: Amendment): Promise<Played> {
  return campaign.write(async (ledger) => {
    const { sheets } = ledger;
    const original = entry.original ?? entry.entry;
    const family = (await standing(ledger)).filter((each) => (each.original ?? each.entry) === original);
    const takenBack = netOf(family.flatMap(({ changes = [] }) => changes.map(reversed) as Shift[]));
    for (const shift of takenBack) sheets.apply(shift);

    const recast = castFrom(amendment.recast, sheets);
    const cast = { ...entry.cast, ...recast };
    const resolution = amendment.resolve(fillFrom(recast, sheets));
    const applied = amendment.apply ?? family.at(-1)?.applied ?? false;
    const { shifts, unclaimed } = applied ? applyOutcome(resolution, cast, sheets) : { shifts: [], unclaimed: [] };
    const mending = overshoots(netOf([...takenBack, ...shifts]), sheets);
    for (const shift of mending) sheets.apply(shift);

    const changes = netOf([...takenBack, ...shifts, ...mending]);
    const record = keptRecord(campaign, resolution, amendment.origin);
    const added = ledger.add(
      'amend',
      { record, amends: entry.entry, original, cast, applied, changes },
      { secret: amendment.secret ?? entry.secret },
    );
    return { resolution, margin: marginOf(added, sheets), notes: unclaimed };
  });
}
