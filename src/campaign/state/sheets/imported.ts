// What an import does to a sheet. It is stored in the journal, so that a correction or a repair can do it again.

import { mergeStats, type Stat, type Stats } from '../../../engine/declaration/stats.js';
import { memoize } from '../../../engine/util/memoize.js';
import { type Assignment, applyAssignments, carryOverDamage, restoreStats } from './edits.js';
import { holdsStat, numericStatNames, type Sheet, withoutStat } from './sheet.js';

/** One character's part of an import. */
export interface SheetImport {
  readonly set: readonly Assignment[];
  /** Stats that the file says the character does not have. */
  readonly absent?: readonly string[];
  /** Clears the harm that the character has taken, which is otherwise kept. */
  readonly fresh?: boolean;
}

/** The imported stats that hold words. They are declared here so that an import works in a campaign of any game. */
const WORD_STATS: Readonly<Record<string, Stat>> = {
  type: { kind: 'text', about: 'The type of damage' },
  immune: { kind: 'list', about: 'Types of damage that do no harm' },
  resists: { kind: 'list', about: 'Types of damage that are halved' },
  vulnerable: { kind: 'list', about: 'Types of damage that are doubled' },
};

/** Returns a campaign's stats, with those that any import can set. */
export const withImportedStats = memoize((stats: Stats): Stats => mergeStats(stats, WORD_STATS));

/** Returns a sheet with an imported character's stats, and with the harm that it had. */
export function applyImport(sheet: Sheet, { set, absent = [], fresh }: SheetImport, campaignStats: Stats): Sheet {
  const stats = withImportedStats(campaignStats);
  const restored = fresh ? restoreStats(sheet, numericStatNames(sheet)) : sheet;
  const before = absent.filter((stat) => holdsStat(sheet, stat)).reduce(withoutStat, restored);
  return carryOverDamage(before, applyAssignments(before, set, stats), set, stats);
}
