import type { Campaign } from '../../campaign/campaign.js';
import { readTables } from '../../campaign/own-tables.js';
import type { TableFinder } from '../../campaign/stored-record.js';
import type { OwnTable } from '../../engine/tables.js';
import type { Typed } from '../flags.js';
import type { Io } from '../io.js';
import { tablePathsFor } from '../place.js';

/** Finds a table by its digest: among the versions that a campaign has kept, or else among those at hand. */
export function tableFinder(typed: Typed, io: Io, campaign: Campaign | undefined): TableFinder {
  const found = new Map<string, OwnTable | undefined>();
  const atHand = (digest: string) =>
    readTables(tablePathsFor(typed, io, campaign)).find((own) => own.digest === digest);
  return (digest) => {
    if (!found.has(digest)) found.set(digest, campaign?.version(digest) ?? atHand(digest));
    return found.get(digest);
  };
}
