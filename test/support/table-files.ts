import { readdirSync } from 'node:fs';
import { expect } from 'vitest';
import { Folder } from './wyrd.js';

/** Describes a table as its dice and its rows, each with the tables that it leads to. */
function describeTable({ dice, rows }) {
  const describeRow = ({ range: [low, high], next = [], ...cells }) =>
    [low === high ? low : `${low}-${high}`, Object.values(cells).join('|'), ...next.map((id) => `>${id}`)].join(' ');
  return `${dice}: ${rows.map(describeRow).join(', ')}`;
}

/** Imports every table of a file. `brief` describes each by its id. */
export async function importFile(name, content) {
  const folder = new Folder().put(name, content);
  const { status, stderr } = await folder.run(`table import ${name} --output out/`);
  expect(status, stderr).toBe(0);
  const tables = readdirSync(folder.path('out')).map((file) => JSON.parse(folder.read(`out/${file}`)));
  const brief = Object.fromEntries(tables.map((table) => [table.id, describeTable(table)]));
  return { tables, titles: tables.map(({ title }) => title).sort(), brief, stderr, folder };
}
