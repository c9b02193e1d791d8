// Prints tables or writes them to files.

import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { requireReadableSize, writeFileAtomic } from '../../campaign/files/write.js';
import { requireFileStore } from '../../campaign/storage/file-store.js';
import { CAMPAIGN_FILES } from '../../campaign/storage/folder.js';
import { withSignalsDeferred } from '../../campaign/storage/lock.js';
import type { CampaignWorkspace } from '../../campaign/workspace/workspace.js';
import { serializeTable } from '../../engine/tables/load.js';
import type { Table } from '../../engine/tables/tables.js';
import { checkLimit, LIMITS } from '../../engine/util/limits.js';
import { mapCollectingRefusals, refuse, withErrorPrefix } from '../../engine/util/refusal.js';
import type { View } from '../../output/document/view.js';
import type { Call } from '../framework/call.js';

export const SAVE_FLAGS = {
  output: { short: '-o', placeholder: 'FILE|DIR', about: 'write to this file, or into this folder' },
  force: { about: 'replace that file if it is there' },
} as const;

/**
 * Writes tables as JSON, and returns the file paths. A single table is written to `path` unless that is a folder;
 * several are written inside it. Throws if a file exists, unless `force` is set.
 */
export async function saveTables(
  tables: readonly Table[],
  cwd: string,
  path: string,
  force: boolean,
): Promise<string[]> {
  const isFolder = /[\\/]$/.test(path) || statSync(resolve(cwd, path), { throwIfNoEntry: false })?.isDirectory();
  if (tables.length > 1 && !isFolder && /\.json$/i.test(path))
    refuse(`there are ${tables.length} tables, so --output needs a folder. Name one, or choose a table with --pick.`);
  const files = tables.map(({ id }) => (isFolder || tables.length > 1 ? join(path, `${id}.json`) : path));
  mapCollectingRefusals(files, (file) => {
    if (existsSync(resolve(cwd, file)) && !force)
      refuse(`${file} already exists, and was not changed. Add --force to replace it.`);
  });
  const texts = tables.map((table) => requireReadableSize(`the file of ${table.id}`, serializeTable(table)));
  await withSignalsDeferred(() => {
    for (const [index, text] of texts.entries()) writeFileAtomic(resolve(cwd, files[index] ?? path), text);
  });
  return files;
}

/**
 * Writes tables to the campaign's tables folder, and returns the paths relative to the campaign. Throws if a file
 * exists and `force` is not set, or if a file of another name already defines one of the ids.
 */
export function saveTablesToCampaign(
  { campaign, rulebook }: CampaignWorkspace,
  tables: readonly Table[],
  force: boolean,
): Promise<string[]> {
  mapCollectingRefusals(tables, ({ id }) => {
    if (rulebook.tables.custom.has(id) && !existsSync(join(campaign.path('tables'), `${id}.json`)))
      refuse(`the campaign has a table ${id} already, in a file with another name. Remove that file, or give --id.`);
  });
  const ids = new Set([...rulebook.tables.custom.keys(), ...tables.map(({ id }) => id)]);
  withErrorPrefix('with the tables that the campaign has, nothing was saved', () =>
    checkLimit(LIMITS.tables, ids.size),
  );
  return saveTables(tables, requireFileStore(campaign).folder, `${CAMPAIGN_FILES.tables}/`, force);
}

/** The result of a table import or export: the tables, and the files they were written to, if any. */
export interface SavedTables {
  readonly tables: readonly Table[];
  readonly files?: readonly string[];
  readonly output?: string;
}

/**
 * Returns a view of the tables' JSON. If they were saved, it prints where to standard error instead, and returns the
 * success exit status.
 */
export function savedTablesView({ tables, files, output }: SavedTables, call: Call): View | number {
  if (!files) return { text: tables.map(serializeTable).join('') };
  const id = tables[0]?.id;
  const wrote =
    files.length > 1 ? `${files.length} tables to ${output ?? `${CAMPAIGN_FILES.tables}/`}` : `${id} to ${files[0]}`;
  return call.reportEmpty(`wrote ${wrote}.${output === undefined ? ` Try: wyrd table roll ${id}` : ''}`);
}
