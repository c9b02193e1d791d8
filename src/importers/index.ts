import { holdTo, LIMITS } from '../engine/limits.js';
import { refuse } from '../engine/refusal.js';
import type { Slot, Table } from '../engine/tables.js';
import { signed } from '../engine/words.js';
import { parseJson } from '../reading/json.js';
import { idFrom, loadTable } from '../tables/load.js';
import type { Draft, DraftRow } from './draft.js';
import { fromCsv, fromMarkdown, isMarkdown } from './from-cells.js';
import { fromFoundry } from './from-foundry.js';
import { fromText } from './from-text.js';

const USUAL_SIDES = [4, 6, 8, 10, 12, 20, 100];

function diceFor(rows: readonly DraftRow[]): string {
  const ends = rows.flatMap(({ low, high }) => [low ?? [], high ?? []].flat());
  const low = rows.some((row) => row.low === null) ? Math.min(1, ...ends) : Math.min(...ends);
  const top = Math.max(...ends);
  const high = rows.some((row) => row.high === null)
    ? (USUAL_SIDES.find((sides) => sides * Math.max(1, low) >= top) ?? top) * Math.max(1, low)
    : top;
  if (low === 11 && high === 66 && ends.every((end) => /^[1-6]{2}$/.test(String(end)))) return '1d6*10+1d6';
  if (low === 1 || (low > 1 && low <= 10 && high > low && high % low === 0)) return `${low}d${high / low}`;
  return `1d${high - low + 1}${signed(low - 1)}`;
}

function draftOf(text: string, fileName: string): Draft {
  if (/\.json$/i.test(fileName) || /^\s*\{/.test(text)) return fromFoundry(parseJson(text));
  if (isMarkdown(text)) return fromMarkdown(text);
  const delimited = text.match(/^"?\d[^\s,;]*[,;](?!\d{3}\b)/gm)?.length ?? 0;
  return /\.[ct]sv$/i.test(fileName) || delimited > 1 ? fromCsv(text) : fromText(text);
}

/** The line of headings over a book's table, such as "d100 Result". */
const HEADINGS =
  /^(?:(\d*d(?:\d+|%))|roll|die roll|dice)(?:\s+(?:roll|result|effect|outcome|description|encounter)s?\b.*)?$/i;

export interface ImportOptions {
  readonly fileName: string;
  readonly id?: string;
  readonly dice?: string;
}

export function importTable(
  text: string,
  options: ImportOptions,
  slots: readonly Slot[],
): { table: Table; warnings: string[] } {
  holdTo(LIMITS.rows, (text.match(/^\W*\d/gm)?.length ?? 0) / 4);
  const draft = draftOf(text, options.fileName);
  holdTo(LIMITS.rows, draft.rows.length);
  if (draft.rows.length === 0)
    refuse('no row starts with a range, such as 01-07 or 8. Number the rows, and try again.');

  const [title, ...notes] = draft.above.filter((line) => !HEADINGS.test(line));
  const written = draft.dice ?? draft.above.map((line) => HEADINGS.exec(line)?.[1]).find(Boolean);
  const printed = written?.toLowerCase().replace(/^d/, '1d').replace('d%', 'd100');
  const warnings = draft.rows.flatMap(({ text: words, title: name }, index) =>
    words || name ? [] : `row ${index + 1} has no words, so it is given a dash.`,
  );
  const table = loadTable(
    {
      id: options.id ?? idFrom((options.fileName.replace(/\.\w+$/, '') || title || 'table').replaceAll('/', ' ')),
      title,
      note: notes.join(' ') || undefined,
      dice: options.dice ?? (printed && printed !== '1d66' ? printed : diceFor(draft.rows)),
      rows: draft.rows.map(({ low, high, title: name, text: words }) => ({
        range: [low, high],
        ...(name && { title: name }),
        ...((words || !name) && { text: words || '-' }),
      })),
    },
    slots,
  );
  if (!options.dice && !printed && /^1d\d+\+\d+$/.test(table.dice ?? ''))
    warnings.push(
      `no usual dice start where these rows do, so it is rolled with ${table.dice}. Check that no row is missing from the top, or give --die.`,
    );
  return { table, warnings: [...draft.warnings, ...warnings] };
}
