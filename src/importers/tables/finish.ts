// From a draft to a table that can be rolled.

import { holdTo, LIMITS } from '../../engine/limits.js';
import { isRefused, quoted } from '../../engine/refusal.js';
import type { Slot, Table } from '../../engine/tables.js';
import { capitalised } from '../../engine/words.js';
import { Expression } from '../../notation/expression.js';
import { loadTable } from '../../tables/load.js';
import { rangeFaults } from '../../tables/ranges.js';
import { ROW_KEYS } from '../../tables/schema.js';
import { isUnusual, likelyDice, statedDice } from './dice.js';
import type { Link, TableDraft } from './draft.js';

export interface Imported {
  readonly table: Table;
  /** No dice were stated, so they were taken from the ranges. */
  readonly guessed: boolean;
  readonly warnings: readonly string[];
}

/** A column keeps its heading, unless that is a key with a meaning of its own. */
function columnFor(heading: string): string {
  if (/^(?:title|text)$/i.test(heading) || heading === '') return heading.toLowerCase() || 'text';
  return ROW_KEYS.includes(heading) ? capitalised(heading) : heading;
}

/** `idOf` gives the id that a link leads to, if that table is to hand. */
export function tableFromDraft(
  draft: TableDraft,
  { id, dice: chosen }: { id: string; dice?: string },
  idOf: (link: Link) => string | undefined,
  slots: readonly Slot[],
): Imported {
  holdTo(LIMITS.rows, draft.rows.length);
  const warnings = [...draft.warnings];
  const rows = draft.rows.map((row, index) => {
    const next = (row.links ?? []).flatMap((link) => {
      const found = idOf(link);
      if (!found)
        warnings.push(
          `row ${index + 1} leads to another table, ${quoted(link.name ?? link.ref)}. Import that one too, and name it in the row's "next".`,
        );
      return found ?? [];
    });
    const cells = Array.from(row.cells ?? [], ([heading, cell]) => [columnFor(heading), cell]);
    const words = [['title', row.title], ['text', row.text], ...cells].filter(([, cell]) => cell);
    if (words.length === 0) warnings.push(`row ${index + 1} has no words, so it is given a dash.`);
    // The last face of a d10 is printed as 0.
    const range = row.high === 0 && draft.rows[index - 1]?.high === 9 ? [10, 10] : [row.low, row.high];
    return {
      range,
      ...Object.fromEntries(words.length > 0 ? words : [['text', '-']]),
      ...(next.length > 0 && { next }),
    };
  });
  const ranges = rows.map(({ range: [low, high] }) => ({ low, high }));
  const columns = [...new Set(rows.flatMap(Object.keys))].filter((column) => !ROW_KEYS.includes(column));
  const isUnrollable = !chosen && draft.dice && isRefused(() => new Expression(draft.dice ?? ''));
  if (isUnrollable) warnings.push(`wyrd cannot roll its dice, ${quoted(draft.dice)}. Give others with --die.`);
  const stated = chosen ?? (draft.dice && !isUnrollable ? statedDice(draft.dice, ranges) : undefined);
  const dice = stated ?? likelyDice(ranges);
  if (!stated && isUnusual(dice))
    warnings.push('no usual dice start where these rows do. Check that no row is missing from the top, or give --die.');
  const { title, note } = draft;
  const json = {
    id,
    title,
    note: note?.slice(0, LIMITS.rowText.most),
    dice,
    columns: columns.length > 0 ? columns : undefined,
    diceInText: 'sums',
    rows,
  };
  if ((note?.length ?? 0) > LIMITS.rowText.most) warnings.push(`its note is cut at ${LIMITS.rowText.most} characters.`);
  const table = loadTable(json, slots);
  const overlaps = draft.overlaps && rangeFaults(table, () => false).length > 0;
  return { table: overlaps ? loadTable({ ...json, overlaps }, slots) : table, guessed: !stated, warnings };
}
