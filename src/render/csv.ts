import Papa from 'papaparse';
import type { Command } from '../engine/command.js';
import { leafFields, valueAt } from '../engine/fields.js';
import type { Resolution } from '../engine/resolution.js';

/** Text that a spreadsheet would run as a formula gets an apostrophe in front. Numbers stay numbers. */
export function csvLines(rows: unknown[][]): string {
  return `${Papa.unparse(rows, { newline: '\n', escapeFormulae: /^\s*[=+\-@]/ })}\n`;
}

export function csvFor(command: Command): { header: string; row(resolution: Resolution): string } {
  const fields = leafFields(command.outcome);
  return {
    header: csvLines([['seed', 'label', ...fields.map(({ path }) => path)]]),
    row({ seed, request, outcome }) {
      const cells = fields
        .map(({ keys }) => valueAt(outcome, keys))
        .map((value) => (Array.isArray(value) ? JSON.stringify(value) : value));
      return csvLines([[seed, request.label, ...cells]]);
    },
  };
}
