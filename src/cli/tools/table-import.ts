import { basename } from 'node:path';
import { textOf } from '../../campaign/files.js';
import { withDigest } from '../../digest.js';
import { within } from '../../engine/refusal.js';
import { tablesWith } from '../../systems/index.js';
import { tableChecker } from '../../tables/check.js';
import { importTable } from '../../tables/import/index.js';
import type { Action } from '../catalogue.js';
import { sourceFor } from '../source.js';
import { printOrSave } from './tables.js';

export const importFile: Action = async (typed, io) => {
  const [file = '-'] = typed.operands;
  const source = sourceFor(file, io);
  const text = await textOf(source);
  const naming = { fileName: file === '-' ? '' : basename(file), id: typed.text('--id'), dice: typed.text('--die') };
  const { table, warnings } = within(source.name, () => importTable(text, naming));
  const faults = tableChecker(tablesWith([withDigest(table)]))(table);
  for (const warning of [...warnings, ...faults]) io.warn(`${source.name}: ${warning}`);
  await printOrSave(table, typed, io);
};
