import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { readTable, type TableFile, tableFilesIn } from '../../campaign/own-tables.js';
import { orRefusal, Refusal } from '../../engine/refusal.js';
import type { OwnTable } from '../../engine/tables.js';
import { printable } from '../../engine/typed.js';
import { counted } from '../../engine/words.js';
import { tableNamed } from '../../systems/general/table-roll.js';
import { tablesWith } from '../../systems/index.js';
import { tableChecker } from '../../tables/check.js';
import type { Action } from '../catalogue.js';
import { EXIT } from '../io.js';
import { campaignFor, tableFileIn, tablePathsFor } from '../place.js';

/** A file that does not load is a finding here, where any other command would stop at it. */
const tryToRead = (file: TableFile) => orRefusal(() => readTable(file));

export const check: Action = async (typed, io) => {
  const isPath = (word: string) => tableFileIn(word, io) !== undefined || existsSync(resolve(io.cwd, word));
  const read = (paths: readonly string[]) => paths.flatMap(tableFilesIn).map(tryToRead);
  const loaded = (results: readonly (OwnTable | Refusal)[]) =>
    results.flatMap((each) => (each instanceof Refusal ? [] : each));
  const inForce = read(tablePathsFor(typed, io, await campaignFor(typed, io)));
  const named = read(typed.operands.filter(isPath).map((word) => resolve(io.cwd, word)));
  const tables = tablesWith(loaded([...inForce, ...named]));

  const ids = typed.operands.length > 0 ? typed.operands.filter((word) => !isPath(word)) : tables.ids();
  const checked = [...loaded(named).map(({ table }) => table), ...ids.map((id) => tableNamed(tables, id))];
  const unread = new Set([...inForce, ...named].flatMap((each) => (each instanceof Refusal ? each.message : [])));
  const faultsOf = tableChecker(tables);
  const faults = [...unread, ...checked.flatMap((table) => faultsOf(table).map((fault) => `${table.id}: ${fault}`))];
  const verdict = `${counted(checked.length + unread.size, 'table')} checked: ${faults.length > 0 ? counted(faults.length, 'fault') : 'all sound'}.`;
  await io.write(`${[...faults, verdict].map(printable).join('\n')}\n`);
  return faults.length > 0 ? EXIT.fault : EXIT.resolved;
};
