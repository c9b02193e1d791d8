// The GM's tables, from files and folders.

import { readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { withDigest } from '../engine/digest.js';
import { holdTo, LIMITS } from '../engine/limits.js';
import { orRefusal, Refusal, refuse, within } from '../engine/refusal.js';
import type { OwnTable, Slot } from '../engine/tables.js';
import { parseJson } from '../reading/json.js';
import { idFrom, loadTable } from '../tables/load.js';
import { onFile } from './file-error.js';
import { readText } from './files.js';
import { bytesAt } from './lines.js';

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

const idByName = ({ name }: TableFile) => idFrom(name.replace(/\.json$/i, ''));

export function readTable(file: TableFile, slots: readonly Slot[]): OwnTable {
  const text = readText(file.path);
  return within(file.path, () => {
    if (/\.(csv|tsv|txt|md)$/i.test(file.name))
      refuse('wyrd rolls on tables in its own JSON. Convert this one with: wyrd table import FILE');
    return withDigest(loadTable(parseJson(text), slots, idByName(file)));
  });
}

/** The id that a file which does not load was meant to have, so that the commands which need it stop. */
function meantId(file: TableFile): string {
  // Without its zero bytes, the ASCII of a UTF-16 file can be read too.
  const start = bytesAt(file.path, 0, LIMITS.fileBytes.most).toString().replaceAll('\0', '');
  const stated = /\bid["'”]?\s*:\s*["'“]([^"'”\n]+)/.exec(start)?.[1];
  return stated ? idFrom(stated) : idByName(file);
}

/** The tables of one folder or file, by id. One that is broken, or there twice, stands as the refusal that says so. */
export function tablesIn(root: string, slots: readonly Slot[]): [string, OwnTable | Refusal][] {
  const seen = new Map<string, string>();
  return tableFilesIn(root).map((file) => {
    const own = orRefusal(() => readTable(file, slots));
    const id = own instanceof Refusal ? meantId(file) : own.table.id;
    const twin = seen.get(id);
    seen.set(id, file.path);
    return [id, twin ? new Refusal(`${twin} and ${file.path} both have the id ${id}. Change one.`) : own];
  });
}
