// The GM's tables, from files and folders.
import { readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { withDigest } from '../digest.js';
import { holdTo, LIMITS } from '../engine/limits.js';
import { refuse, within } from '../engine/refusal.js';
import type { OwnTable } from '../engine/tables.js';
import { parseJson } from '../reading/json.js';
import { idFrom, loadTable } from '../tables/load.js';
import { onFile } from './file-error.js';
import { readText } from './files.js';

export interface TableFile {
  readonly path: string;
  /** Its path inside the folder of tables, from which a table without an id takes one. */
  readonly name: string;
}

const isFolder = (path: string) => onFile('read', path, () => statSync(path)).isDirectory();

export function tableFilesIn(root: string): TableFile[] {
  if (!isFolder(root)) return [{ path: root, name: basename(root) }];
  const files: TableFile[] = [];
  const visit = (names: readonly string[]) => {
    within(root, () => holdTo(LIMITS.folderDepth, names.length));
    const folder = join(root, ...names);
    for (const name of onFile('read', folder, () => readdirSync(folder)).sort()) {
      const path = join(folder, name);
      if (name.startsWith('.') || name.endsWith('.schema.json')) continue;
      if (isFolder(path)) visit([...names, name]);
      else if (/\.json$/i.test(name)) files.push({ path, name: [...names, name].join('/') });
      within(root, () => holdTo(LIMITS.tables, files.length));
    }
  };
  visit([]);
  return files;
}

export function readTable({ path, name }: TableFile): OwnTable {
  const text = readText(path);
  return within(path, () => {
    if (/\.(csv|tsv|txt|md)$/i.test(name))
      refuse('wyrd rolls on tables in its own JSON. Convert this one with: wyrd table import FILE');
    return withDigest(loadTable(parseJson(text), idFrom(name.replace(/\.json$/i, ''))));
  });
}

/** A table in a later path takes the place of one with the same id in an earlier path. */
export function readTables(paths: readonly string[]): OwnTable[] {
  return paths.flatMap((root) => {
    const seen = new Map<string, string>();
    return tableFilesIn(root).map((file) => {
      const own = readTable(file);
      const twin = seen.get(own.table.id);
      if (twin) refuse(`${twin} and ${file.path} both have the id ${own.table.id}. Change one.`);
      seen.set(own.table.id, file.path);
      return own;
    });
  });
}
