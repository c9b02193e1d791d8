import { csvLines } from '../render/csv.js';
import { type Cells, grid } from '../render/grid.js';
import { markdownTable } from '../render/markdown.js';
import type { Style } from '../render/style.js';
import type { Typed } from './flags.js';
import type { Io } from './io.js';
import { formatIn } from './printer.js';

export interface Listing {
  readonly header: readonly string[];
  readonly cells: Cells;
  /** One line of JSON each. */
  readonly data: readonly unknown[];
  /** The text, where a plain grid will not do. */
  text?(style: Style): string;
}

/** Prints a list in whichever of the four formats was asked for. */
export async function printListing({ header, cells, data, text }: Listing, typed: Typed, io: Io): Promise<void> {
  const style = await io.style();
  const numeric = (cell: string) => (/^-\d+(\.\d+)?$/.test(cell) ? Number(cell) : cell);
  const forms = {
    text: () => text?.(style) ?? `${grid(style, [header.map((name) => style.bold(name)), ...cells], [], '')}\n`,
    markdown: () => `${markdownTable(header, cells)}\n`,
    csv: () => csvLines([[...header], ...cells.map((row) => row.map(numeric))]),
    json: () => data.map((item) => `${JSON.stringify(item)}\n`).join(''),
  };
  await io.write(forms[formatIn(typed)]());
}
