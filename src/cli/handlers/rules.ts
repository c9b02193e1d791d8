import { rulesIn } from '../../app/ask.js';
import * as app from '../../app/tables.js';
import { type Table, tableNamed } from '../../engine/tables.js';
import { counted } from '../../engine/words.js';
import { rulingsView } from '../../render/rulings.js';
import { tableCells, tableScreen } from '../../render/table-view.js';
import type { View } from '../../render/view.js';
import { checkReport, lines } from '../../render/view.js';
import { tableText } from '../../tables/load.js';
import type { Call } from '../call.js';
import type { Handler } from '../handler.js';

export const rules: Handler = async (call) =>
  rulingsView((await call.workspace()).rulebook, rulesIn(call.args.values), call.args.operands[0]);

export const list: Handler = async (call) => {
  const data = app.listTables(await call.workspace());
  return {
    header: ['id', 'dice', 'title'],
    cells: data.map(({ id, dice, own, title }) => [id, dice ?? '', own ? `${title} (your own)` : title]),
    data,
  };
};

export const show: Handler = async (call) => {
  const [word = ''] = call.args.operands;
  const { rulebook, tableId } = await call.workspace({ table: word });
  const table = tableNamed(rulebook.tables, tableId ?? word);
  return { ...tableCells(table), data: [JSON.parse(tableText(table))], text: (style) => tableScreen(style, table) };
};

async function printOrSave(table: Table, { args, io }: Call): Promise<View | undefined> {
  const output = args.text('--output');
  if (output === undefined) return { text: () => tableText(table) };
  await app.saveTable(table, io.cwd, output, args.has('--force'));
  io.warn(`wrote ${table.id} to ${output}.`);
}

export const exportOne: Handler = async (call) => {
  const [table = ''] = call.args.operands;
  return printOrSave(app.exportTable(await call.workspace({ table }), table), call);
};

export const check: Handler = async (call) =>
  checkReport(app.checkTables(await call.workspace(), call.args.operands, call.io.cwd), 'table');

export const importFile: Handler = async (call) => {
  const { args } = call;
  const { name, text } = await call.read(args.operands[0]);
  const { importTables } = await import('../../app/import-tables.js');
  const file = args.operands[0] === '-' ? undefined : args.operands[0];
  return printOrSave(
    importTables(await call.workspace(), name, text, { file, id: args.text('--id'), dice: args.text('--die') }),
    call,
  );
};

export const shuffle: Handler = async (call) => {
  const { table, rows, entry } = await app.shuffle(await call.campaign(), call.args.operands[0] ?? '');
  return lines(entry ? `Put ${counted(rows, 'row')} back in ${table}. Entry ${entry}` : `No row of ${table} is drawn.`);
};
