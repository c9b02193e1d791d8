import { prose, type Style } from './style.js';

export type Cells = readonly (readonly string[])[];

/** Below this, the last column goes on lines of its own. */
const NARROWEST = 24;

/** Aligned columns. The last one wraps, and those numbered in `right` are aligned as figures. */
export function grid(style: Style, rows: Cells, right: readonly number[] = [], indent = '  '): string {
  const count = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const widths = Array.from({ length: count }, (_, column) =>
    rows.reduce((most, row) => Math.max(most, style.width(row[column] ?? '')), 0),
  );
  const used = widths.map((width, column) => ({ width, column })).filter(({ width }) => width > 0);
  const last = used.at(-1);
  const start = used.slice(0, -1).reduce((sum, { width }) => sum + width + 2, indent.length);
  const room = style.columns - start;

  const line = (row: readonly string[]) => {
    const cells = used.map(({ width, column }) => {
      const cell = row[column] ?? '';
      const padding = ' '.repeat(width - style.width(cell));
      return right.includes(column) ? padding + cell : cell + padding;
    });
    const words = row[last?.column ?? 0] ?? '';
    if (style.width(words) <= room) return `${indent}${cells.join('  ')}`.trimEnd();
    const head = `${indent}${[...cells.slice(0, -1), ''].join('  ')}`;
    if (room < NARROWEST) return words ? `${head.trimEnd()}\n${prose(style, words, `${indent}    `)}` : head.trimEnd();
    return head + style.wrap(words, room).replaceAll('\n', `\n${' '.repeat(start)}`);
  };
  return rows.map(line).join('\n');
}

/** Short phrases side by side, as many to a line as fit. */
export function flow(style: Style, phrases: readonly string[]): string {
  const lines: string[] = [];
  for (const phrase of phrases) {
    const joined = `${lines.at(-1)}    ${phrase}`;
    if (lines.length > 0 && style.width(joined) <= style.columns) lines[lines.length - 1] = joined;
    else lines.push(`  ${phrase}`);
  }
  return lines.join('\n');
}
