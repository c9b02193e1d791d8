import { rulesIn } from '../../app/ask.js';
import * as app from '../../app/tables.js';
import { inCampaign } from '../../app/workspace.js';
import { refuse } from '../../engine/refusal.js';
import { type Table, tableNamed } from '../../engine/tables.js';
import { counted } from '../../engine/words.js';
import { rulingsView } from '../../render/rulings.js';
import { tableCells, tableScreen } from '../../render/table-view.js';
import type { View } from '../../render/view.js';
import { checkReport, lines } from '../../render/view.js';
import { FILES } from '../../store/folder.js';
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

async function printOrSave(tables: readonly Table[], call: Call): Promise<View | undefined> {
  const { args, io } = call;
  const [output, save, force] = [args.text('--output'), args.has('--save'), args.has('--force')];
  if (output === undefined && !save) return { text: () => tables.map(tableText).join('') };
  const files = await (output === undefined
    ? app.saveInCampaign(await call.campaign(), tables, force)
    : app.saveTables(tables, io.cwd, output, force));
  const wrote =
    files.length > 1 ? `${files.length} tables to ${output ?? `${FILES.tables}/`}` : `${tables[0]?.id} to ${files[0]}`;
  io.warn(`wrote ${wrote}.${save ? ` Try: wyrd table roll ${tables[0]?.id}` : ''}`);
}

export const exportOne: Handler = async (call) => {
  const [table = ''] = call.args.operands;
  return printOrSave([app.exportTable(await call.workspace({ table }), table)], call);
};

export const check: Handler = async (call) =>
  checkReport(app.checkTables(await call.workspace(), call.args.operands, call.io.cwd), 'table');

export const importFile: Handler = async (call) => {
  const { args } = call;
  if (args.has('--save') && args.has('--output'))
    refuse('--save and --output each say where the tables go. Give just one.');
  const workspace = args.has('--save') ? inCampaign(await call.workspace(), '--save') : await call.workspace();
  const { name, text } = await call.read(args.operands[0]);
  const { importTables } = await import('../../app/import-tables.js');
  const tables = importTables(workspace, name, text, {
    file: args.operands[0] === '-' ? undefined : args.operands[0],
    id: args.text('--id'),
    dice: args.text('--die'),
    pick: args.text('--pick'),
    single: !args.has('--save') && /^$|\.\w+$/.test(args.text('--output') ?? ''),
  });
  if (!args.has('--save') && !args.has('--output')) {
    const hint = workspace.campaign ? "--save, in the campaign's tables/" : '--output DIR';
    if (tables.length > 1)
      refuse(
        `${name} holds ${tables.length} tables. Keep them all with ${hint}, or take one with --pick N or --pick TITLE.`,
      );
    if (workspace.campaign) call.io.warn(`nothing is kept yet. Keep it with ${hint}.`);
  }
  return printOrSave(tables, call);
};

export const shuffle: Handler = async (call) => {
  const { table, rows, entry } = await app.shuffle(await call.campaign(), call.args.operands[0] ?? '');
  return lines(entry ? `Put ${counted(rows, 'row')} back in ${table}. Entry ${entry}` : `No row of ${table} is drawn.`);
};
