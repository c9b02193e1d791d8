// Rolls made in a campaign.
import { type RollRecord, toRecord } from '../engine/record.js';
import { refuse } from '../engine/refusal.js';
import type { Origin } from '../engine/replay-line.js';
import type { Request, Setting } from '../engine/request.js';
import { type Resolution, resolveRequest } from '../engine/resolution.js';
import { present } from '../engine/words.js';
import type { Margin } from '../render/text.js';
import type { Campaign, Ledger } from './campaign.js';
import { applyOutcome, type Cast, castFrom, describe, fillFrom } from './consequences.js';
import type { Entry } from './entry.js';
import { sealedSeed, secretOf } from './seal.js';
import type { Sheets } from './sheets.js';

/** One roll that is to be made. */
export interface Turn {
  request(fill?: Setting['fill']): Request;
  readonly cast: Cast;
  readonly seed: string;
}

export interface Played {
  readonly resolution: Resolution;
  readonly margin?: Margin;
  readonly notes?: readonly string[];
}

export interface Manner {
  readonly journal: boolean;
  readonly secret: boolean;
  readonly apply: boolean;
  /** The seeds come from `--seed`, so a seal does not replace them. */
  readonly ownSeed: boolean;
  readonly origin: Origin;
}

export function requestOf(turn: Pick<Turn, 'request' | 'cast'>, sheets: Sheets): Request {
  return Object.keys(turn.cast).length === 0
    ? turn.request()
    : turn.request(fillFrom(castFrom(turn.cast, sheets), sheets));
}

/** A record for the journal, with every table of the GM's that it read kept as it now is. */
export function keptRecord(campaign: Campaign, resolution: Resolution, origin: Origin): RollRecord {
  const record = toRecord(resolution, origin);
  for (const [id, own] of resolution.tables.own) if (resolution.tables.used.has(id)) campaign.keepVersion(own);
  return record;
}

export function marginOf(entry: Entry, sheets?: Sheets): Margin {
  return {
    entry: entry.entry,
    marks: present([
      entry.amends && `amends ${entry.amends}`,
      entry.secret && 'secret',
      entry.seedFrom === 'seal' && 'sealed',
    ]),
    applied: entry.changes?.map((change) => describe(change, sheets)),
  };
}

function journalled(campaign: Campaign, ledger: Ledger, turns: readonly Turn[], manner: Manner): Played[] {
  const { seal, sheets } = ledger;
  const secret = seal && !manner.ownSeed ? secretOf(campaign, seal) : undefined;
  const seedFrom = manner.ownSeed ? 'given' : seal ? 'seal' : 'fresh';
  return turns.map((turn) => {
    const seed = seal && secret ? sealedSeed(secret, seal.phrase, ledger.next) : turn.seed;
    const resolution = resolveRequest(requestOf(turn, sheets), seed);
    const cast = castFrom(turn.cast, sheets);
    const { shifts, unclaimed } = manner.apply
      ? applyOutcome(resolution, cast, sheets)
      : { shifts: undefined, unclaimed: [] };
    const record = keptRecord(campaign, resolution, manner.origin);
    const entry = ledger.add(
      'roll',
      { record, seedFrom, cast, applied: manner.apply, changes: shifts },
      { secret: manner.secret },
    );
    return { resolution, margin: marginOf(entry, sheets), notes: unclaimed };
  });
}

/** Returns once the rolls are safe in the journal, so that none is shown and then lost. */
export async function play(campaign: Campaign, turns: readonly Turn[], manner: Manner): Promise<Played[]> {
  if (manner.journal) return campaign.write((ledger) => journalled(campaign, ledger, turns, manner));
  if ((await campaign.tail()).last?.seal)
    refuse('--no-journal is refused while the dice are sealed. Leave it out, or first: wyrd unseal');
  const sheets = await campaign.sheets();
  return turns.map((turn) => ({ resolution: resolveRequest(requestOf(turn, sheets), turn.seed) }));
}
