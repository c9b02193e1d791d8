// What the journal says of an entry: how it was resolved, and what later entries did to it.

import { refuse } from '../engine/refusal.js';
import { Result } from '../narrative/result.js';
import { alterationOf, type Entry, undoneBy } from '../state/entry.js';
import type { Journal } from '../store/journal.js';
import { journalNote } from './journal-note.js';
import { readRecord, resolveAgain } from './stored-record.js';
import type { Workspace } from './workspace.js';

export function rollIn(entry: Entry): Entry {
  return entry.record
    ? entry
    : refuse(`entry ${entry.entry} is not a roll, but of the kind ${entry.kind}. See: wyrd log`);
}

/** Nothing is built on an entry that was altered. */
export function intactRoll(entry: Entry): Entry {
  const alteration = alterationOf(entry);
  return alteration ? refuse(`entry ${entry.entry} was altered: ${alteration} See: wyrd verify`) : rollIn(entry);
}

export function resultOfEntry({ rulebook, findVersion, origin }: Workspace, entry: Entry): Result {
  const record = readRecord(rollIn(entry).record);
  // A record of the first release has no names, but its entry does.
  const result = new Result(resolveAgain({ names: entry.cast, ...record }, rulebook, findVersion), {
    ...origin,
    tablePaths: [],
    procedurePaths: [],
  });
  result.journal = journalNote(entry, rulebook);
  result.secret = entry.secretByRule ? undefined : entry.secret;
  return result;
}

/** A roll's versions that have not been undone, oldest first, and the entries that follow any of its versions. */
export function familyOf(
  journal: Journal,
  entry: Entry,
): { versions: Entry[]; followers: Entry[]; undone: ReadonlySet<number> } {
  const original = entry.original ?? entry.entry;
  const links = [...journal.along('linksAt', original)].reverse();
  const undone = new Set(links.flatMap(undoneBy));
  const all = [journal.entry(original), ...links.filter((link) => link.original === original)];
  return {
    versions: all.filter((version) => !undone.has(version.entry)),
    followers: links.filter((link) => !undone.has(link.entry) && all.some((version) => version.entry === link.follows)),
    undone,
  };
}

export const latestVersion = (journal: Journal, entry: Entry): Entry =>
  familyOf(journal, entry).versions.at(-1) ?? entry;

/** The first version of an entry, of the entry that it follows, and so on back. */
export function ancestryOf(journal: Journal, number: number | undefined): number[] {
  const ancestry: number[] = [];
  for (let entry = journal.find(number ?? 0); entry; entry = journal.find(entry.original ?? entry.follows ?? 0)) {
    if (!entry.original) ancestry.push(entry.entry);
  }
  return ancestry;
}
