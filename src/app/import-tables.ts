import { basename } from 'node:path';
import { withDigest } from '../engine/digest.js';
import { within } from '../engine/refusal.js';
import type { Table } from '../engine/tables.js';
import { importTable } from '../importers/index.js';
import { tableChecker } from '../tables/check.js';
import type { Workspace } from './workspace.js';

export function importTables(
  { rulebook, warn }: Workspace,
  source: string,
  text: string,
  options: { file?: string; id?: string; dice?: string },
): Table {
  const { table, warnings } = within(source, () =>
    importTable(text, { ...options, fileName: basename(options.file ?? '') }, rulebook.slots),
  );
  const faults = tableChecker(rulebook.with({ tables: new Map([[table.id, withDigest(table)]]) }).tables)(table);
  for (const warning of [...warnings, ...faults]) warn(`${source}: ${warning}`);
  return table;
}
