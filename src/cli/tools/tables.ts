import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { writeWhole } from '../../campaign/write-whole.js';
import { refuse } from '../../engine/refusal.js';
import type { Table } from '../../engine/tables.js';
import { tableCells, tableScreen } from '../../render/table-view.js';
import { tableNamed } from '../../systems/general/table-roll.js';
import { SLOTS } from '../../systems/index.js';
import { tableText } from '../../tables/load.js';
import type { Action } from '../catalogue.js';
import type { Typed } from '../flags.js';
import type { Io } from '../io.js';
import { printListing } from '../listing.js';
import { placeFor } from '../place.js';

async function tableIn(typed: Typed, io: Io): Promise<Table> {
  const [word = ''] = typed.operands;
  const { tables, tableInFile } = await placeFor(typed, io, word);
  return tableNamed(tables, tableInFile ?? word);
}

export async function printOrSave(table: Table, typed: Typed, io: Io): Promise<void> {
  const output = typed.text('--output');
  if (output === undefined) return io.write(tableText(table));
  const path = resolve(io.cwd, output);
  if (existsSync(path) && !typed.has('--force'))
    refuse(`${output} is there already, and was left as it is. Add --force to replace it.`);
  writeWhole(path, tableText(table));
  io.warn(`wrote ${table.id} to ${output}.`);
}

export const list: Action = async (typed, io) => {
  const { tables } = await placeFor(typed, io);
  const data = tables.ids().map((id) => {
    const { title, dice = null, rows } = tableNamed(tables, id);
    return { id, dice, rows: rows.length, own: tables.own.has(id), title };
  });
  const cells = data.map(({ id, dice, own, title }) => [id, dice ?? '', own ? `${title} (your own)` : title]);
  await printListing({ header: ['id', 'dice', 'title'], cells, data }, typed, io);
};

export const show: Action = async (typed, io) => {
  const table = await tableIn(typed, io);
  await printListing(
    { ...tableCells(table), data: [JSON.parse(tableText(table))], text: (style) => tableScreen(style, table) },
    typed,
    io,
  );
};

/** A table that the rules leave to the GM has no rows to export, so it gets some to overwrite. */
function blankFor(id: string): Table {
  return {
    id,
    title: id,
    dice: '1d2',
    rows: [
      { range: [1, 1], title: 'Your first row' },
      { range: [2, 2], title: 'Your second row' },
    ],
  };
}

export const exportTable: Action = async (typed, io) => {
  const [id = ''] = typed.operands;
  const blank = SLOTS.some((slot) => slot.id === id) && !(await placeFor(typed, io)).tables.find(id);
  await printOrSave(blank ? blankFor(id) : await tableIn(typed, io), typed, io);
};
