import type { Format } from '../engine/flags.js';
import { printable } from '../engine/read.js';
import { refuse } from '../engine/refusal.js';
import { counted, type Phrase, present } from '../engine/words.js';
import { csvLines } from './csv.js';
import { type Cells, grid } from './grid.js';
import { markdownTable } from './markdown.js';
import { prose, type Style } from './style.js';

/** What a command has to show, in each form that it has. */
export interface View {
  /** Where a plain grid of the cells will not do. */
  text?(style: Style): string;
  readonly header?: readonly string[];
  readonly cells?: Cells;
  /** One line of JSON each. */
  readonly data?: readonly unknown[];
  /** Where a table of the cells will not do. */
  markdown?(): string;
  csv?(): string;
  /** It reports a fault. */
  readonly faulty?: boolean;
}

export function formatted(view: View, format: Format, style: Style): string {
  const { text, header = [], cells = [], markdown, csv } = view;
  const numeric = (cell: string) => (/^-\d+(\.\d+)?$/.test(cell) ? Number(cell) : cell);
  switch (format) {
    case 'json':
      return (view.data ?? []).map((item) => `${JSON.stringify(item)}\n`).join('');
    case 'csv':
      return csv?.() ?? csvLines([[...header], ...cells.map((row) => row.map(numeric))]);
    case 'markdown':
      return markdown?.() ?? `${markdownTable(header, cells)}\n`;
    case 'chat':
      return refuse('--format chat is for rolls. Use text or markdown here.');
    default:
      return text?.(style) ?? `${grid(style, [header.map((name) => style.bold(name)), ...cells], [], '')}\n`;
  }
}

/** Sentences, each wrapped on lines of its own. */
export function lines(...sentences: Phrase[]): View {
  const shown = present(sentences).map(printable);
  return {
    text: (style) => shown.map((line) => `${prose(style, line)}\n`).join(''),
    header: ['report'],
    cells: shown.map((line) => [line]),
  };
}

/** The report of a check: each fault on one line, for `grep`, and then what was found. */
export function report(data: object, faults: readonly string[], findings: readonly string[]): View {
  const text = (style: Style) =>
    faults
      .map(
        (fault) =>
          `${fault
            .split(/\n(?= {2})/)
            .map(printable)
            .join('\n')}\n`,
      )
      .join('') + lines(...findings).text?.(style);
  return { ...lines(...faults, ...findings), text, data: [data], faulty: faults.length > 0 };
}

export function checkReport(found: { checked: number; faults: readonly string[] }, what: string): View {
  const { checked, faults } = found;
  return report(found, faults, [
    `${counted(checked, what)} checked: ${faults.length > 0 ? counted(faults.length, 'fault') : 'all sound'}.`,
  ]);
}
