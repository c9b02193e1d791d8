import { highOf, lowOf, type Table } from '../engine/tables.js';
import { rangeText } from '../tables/ranges.js';
import { type Cells, grid } from './grid.js';
import { blocks, prose, type Style } from './style.js';

/** A table as headings and cells, with the words last. */
export function tableCells({ rows, dice }: Table): { header: string[]; cells: Cells } {
  const names = [...new Set(rows.flatMap((row) => Object.keys(row)))];
  const last = ['title', 'text'].filter((name) => names.includes(name));
  const columns = [...names.filter((name) => !last.includes(name)), ...last];
  const cells = rows.map((row) => {
    const values = new Map<string, unknown>(Object.entries(row));
    return columns.map((name) =>
      name === 'range' ? rangeText(lowOf(row), highOf(row)) : String(values.get(name) ?? ''),
    );
  });
  return { header: columns.map((name) => (name === 'range' ? (dice ?? name) : name)), cells };
}

export function tableScreen(style: Style, table: Table): string {
  const { header, cells } = tableCells(table);
  // A column that only some rows have would be mostly blank, so it is told after the words.
  const sparse = header.flatMap((name, column) =>
    name !== 'text' && name !== 'title' && cells.some((row) => row[column] === '') ? column : [],
  );
  const dense = (row: readonly string[]) => row.filter((_, column) => !sparse.includes(column));
  const rows = cells.map((row) => {
    const extras = sparse.filter((column) => row[column]).map((column) => `${header[column]} ${row[column]}`);
    const kept = dense(row);
    return extras.length > 0 ? [...kept.slice(0, -1), `${kept.at(-1)} ${style.dim(`(${extras.join(', ')})`)}`] : kept;
  });
  return blocks(
    prose(style, `${style.bold(table.title)} ${style.dim(`(${table.id})`)}`),
    table.note && prose(style, table.note),
    grid(style, [dense(header).map(style.bold), ...rows]),
  );
}
