import { roundFloatError } from '../../engine/dice/dice.js';
import { quoteValue, refuse } from '../../engine/util/refusal.js';
import { compact } from '../../engine/util/text.js';
import type { Omission } from '../report.js';

/** An inclusive range of dice totals. A null bound is open, as in `75+`. */
export interface Range {
  readonly low: number | null;
  readonly high: number | null;
}

/** A reference from a row to another table that is rolled next. */
export interface TableLink {
  /** The `ref` of the target table, or null for the row's own table. */
  readonly ref: string | null;
  readonly name?: string;
}

/** One row of a `TableDraft`: its range, its text and its links to other tables. */
export interface DraftRow extends Range {
  /** The line of the file that it starts on, for formats that have lines. */
  readonly line?: number;
  readonly title?: string;
  readonly text?: string;
  /** The text of each column by heading, if the table has several text columns. */
  readonly cells?: ReadonlyMap<string, string>;
  readonly links?: readonly TableLink[];
}

/**
 * A table read from another format, before it is given an id and validated. Every table importer returns these.
 * @example
 * const draft: TableDraft = { dice: '1d6', rows: [{ low: 1, high: 6, text: 'Rain' }], warnings: [] };
 */
export interface TableDraft {
  readonly title?: string;
  readonly note?: string;
  /** The dice that the file declares, if any. */
  readonly dice?: string;
  /** The heading of the text column, used as a fallback title. */
  readonly wordsHeading?: string;
  /** The names of the parts of the file that it is in, outermost first. They tell apart tables of the same title. */
  readonly sections?: readonly string[];
  /** True if the file says that something is added to the roll, so rows may be beyond the reach of the dice. */
  readonly isModified?: boolean;
  /** The id by which other tables in the file link to this one. */
  readonly ref?: string;
  /** True if the source format allows overlapping ranges, so that a total selects every row that contains it. */
  readonly overlaps?: boolean;
  /** How its rows are marked, if it is a list on a page. */
  readonly list?: 'bullets' | 'numbers';
  /** True if nothing says that it is rolled on, so that it may be only notes or figures to look up. */
  readonly isDoubtful?: boolean;
  /** True if its heading says that its numbers are looked up, as Level does. It is imported only if it is picked. */
  readonly isLookup?: boolean;
  readonly rows: readonly DraftRow[];
  /** The parts of the table that were not used, other than whole lines. */
  readonly leftOut?: readonly Omission[];
  /** Messages about anything that was joined or guessed. */
  readonly warnings: readonly string[];
}

/** Joins a row's title, text and cells with commas. */
export const joinRowText = ({ title, text, cells }: Omit<DraftRow, keyof Range>): string =>
  compact([title, text, ...(cells?.values() ?? [])]).join(', ');

/** Applies a function to a row's text and to each of its cells. */
export const mapRowText = (row: DraftRow, convert: (text: string) => string): DraftRow => ({
  ...row,
  text: row.text && convert(row.text),
  cells: row.cells && new Map(Array.from(row.cells, ([heading, cell]) => [heading, convert(cell)])),
});

/** Adds what some tables left out between them to the first, so that it is reported once. */
export const addOmissions = <Draft extends TableDraft>(
  drafts: readonly Draft[],
  omissions: readonly Omission[],
): Draft[] =>
  drafts.map((draft, index) => (index === 0 ? { ...draft, leftOut: [...(draft.leftOut ?? []), ...omissions] } : draft));

/**
 * Builds a table in which each item covers as many totals as its weight, and drops items with no positive weight.
 * Fractional weights are scaled to integers, and more than three decimal places throws a `Refusal`.
 */
export function createWeightedDraft(items: readonly (Omit<DraftRow, keyof Range> & { weight: number })[]): TableDraft {
  const isIntegralAt = (scale: number) =>
    items.every(({ weight }) => Number.isInteger(roundFloatError(weight * scale)));
  const scale = [1, 10, 100, 1000].find(isIntegralAt) ?? refuse('a weight can have at most three decimal places.');
  let total = 0;
  const rows = items
    .filter(({ weight }) => weight > 0)
    .map(({ weight, ...content }) => {
      const low = total + 1;
      total += Math.round(weight * scale);
      return { ...content, low, high: total };
    });
  // An item with a line is reported as an unused line.
  const leftOut = items
    .filter(({ weight, line }) => weight <= 0 && line === undefined)
    .map((item) => ({ kind: 'row', reason: 'with no weight', name: quoteValue(joinRowText(item)) }));
  return { dice: `1d${total}`, rows, leftOut, warnings: [] };
}
