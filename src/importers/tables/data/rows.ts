// Reads one value of some JSON or YAML as the rows of a table: a list of texts, records or lists, or a map from ranges.

import { isObject, type JsonObject } from '../../../engine/parsing/json.js';
import { checkLimit, LIMITS } from '../../../engine/util/limits.js';
import { quoteValue } from '../../../engine/util/refusal.js';
import { compact, joinSentences } from '../../../engine/util/text.js';
import { listAt } from '../../json.js';
import { USUAL_SIDES } from '../dice.js';
import { addOmissions, createWeightedDraft, type DraftRow, type TableDraft } from '../draft.js';
import { parseEvenRows } from '../grids/columns.js';
import { findRollColumn, type Grid, isRangeCell } from '../grids/grid.js';
import { listUnusedRows, parseGridTables } from '../grids/parse.js';
import { mergeTwoDiceColumns } from '../grids/two-dice.js';
import { isNumberedTable } from '../numbered-lines.js';
import { parseLeadingRange } from '../ranges.js';
import { parseListItems } from '../readers/plain-list.js';
import { parseNumberedLines } from '../readers/text.js';
import { hasChances, isScalar, recordsToGrid, toCell, toGrid, toText, withoutIndex } from './cells.js';

/** A table found in data. `isPlain` says that it has no ranges or weights, so it may be any list. */
export type DataTable = TableDraft & { readonly isPlain?: boolean };

/** What the fields beside a value say about it. */
export interface RowsContext {
  readonly dice?: string;
  readonly header: readonly string[];
  /** True if its key, such as `rows`, says that it holds a table's rows. */
  readonly isNamedAsRows: boolean;
  /** Identifies the value within its file, so that its rows can link to the tables inside them. */
  readonly ref: string;
  /** True if it is inside a row. A table deeper than that is reported as a field that was left out. */
  readonly isInner?: boolean;
}

/** The keys that say only that a list holds the rows. */
export const ROWS_KEY = /^(?:rows|entries|results?|items|options|values|(?:sub)?tables?|list|data|rolls?)$/i;

/** Returns an item's text. YAML reads a row that has a colon as a map with one key, so that is joined again. */
function toRowText(item: unknown): string | undefined {
  if (!isObject(item)) return toCell(item);
  const [first, ...others] = Object.entries(item);
  const cell = first && others.length === 0 ? toCell(first[1]) : undefined;
  return first && cell !== undefined ? compact([toText(first[0]), cell]).join(': ') : undefined;
}

/** Reads a list of texts, which may each start with a range or have a weight. */
function parseTextList(items: readonly unknown[], dice?: string): DataTable | undefined {
  const pairs = items.flatMap((item) => (isObject(item) ? Object.entries(item) : []));
  const texts = items.map(toRowText);
  if (!texts.every((text) => text !== undefined) || !texts.some((text) => /\p{L}/u.test(text))) return undefined;
  const isOneField = pairs.length === items.length && new Set(pairs.map(([key]) => key)).size === 1;
  if (isOneField && !pairs.every(([, value]) => isScalar(value))) return undefined;
  const lines = isOneField ? pairs.map(([, value]) => toText(value)) : texts;
  if (!isOneField && pairs.length === items.length && pairs.every(([, weight]) => typeof weight === 'number'))
    return {
      ...createWeightedDraft(pairs.map(([text, weight]) => ({ text, weight: Number(weight) }))),
      isPlain: true,
      warnings: ['the number in each row is read as its weight.'],
    };
  // Unlike lines of text, items never wrap, so they are numbered only if each one is.
  const numbered = isNumberedTable(lines) ? parseNumberedLines(lines, 1) : undefined;
  // An introduction may come first.
  const { title, note } = numbered ?? {};
  if (numbered && numbered.rows.length + compact([title, note]).length === lines.length)
    return { ...numbered, title: undefined, note: joinSentences(title, note) || undefined };
  return {
    ...parseListItems(
      lines.map((text) => ({ text })),
      dice,
    ),
    isPlain: true,
  };
}

/** Reads a grid by its ranges or weights. Returns [] unless most rows are used, and they have words or links. */
function parseWholeGrid(grid: Grid, hasLinks = false): DataTable[] {
  const { drafts, otherLines } = parseGridTables(grid);
  const hasWords = drafts.some(({ rows }) => rows.some(({ text, cells }) => cells || /\p{L}|^\+\d/u.test(text ?? '')));
  const unused = listUnusedRows(grid, drafts, otherLines);
  if (!(hasWords || hasLinks) || unused.length * 2 >= grid.body.length) return [];
  const leftOut = unused.map(({ cells }) => ({
    kind: 'row',
    reason: 'with no range or weight',
    name: quoteValue(compact(cells).join(', ')),
  }));
  return addOmissions(drafts, leftOut);
}

/** Reads a grid that has no ranges or weights, with the same chance for each row. */
function parseEvenGrid(grid: Grid): DataTable {
  const warnings = ['it has no ranges or weights, so each entry is one result, and all are equally likely.'];
  return { ...parseEvenRows(grid), warnings, isPlain: true };
}

/** Reads a list of lists, in which each inner list is the cells of a row. */
function parseListOfLists(items: readonly unknown[][], { header, dice, isNamedAsRows }: RowsContext): DataTable[] {
  const rows = items.map((item) => item.map(toCell));
  if (!rows.every((cells) => cells.every((cell) => cell !== undefined))) return [];
  const grid = toGrid(header, rows, dice);
  // Without a header, ranges can be told from other figures only by coming first.
  if (header.length > 0 || rows.some(([first]) => isRangeCell(first))) return parseWholeGrid(grid);
  return isNamedAsRows ? [parseEvenGrid(grid)] : [];
}

/** The length from which a list in a record is a table to roll on, and not a property. */
const LONG_FIELD = 10;

/** Records with more fields than this between them are not the rows of one table. */
const MAX_FIELDS = 100;

/** Separates a record's own fields from the table inside it, which is under ranges or under a key such as `table`. */
function splitRecord(item: JsonObject, ref: string): { fields: JsonObject; inner: DataTable[] } {
  const context = { header: [], isNamedAsRows: true, isInner: true, ref };
  const omit = (isInner: (key: string) => boolean) =>
    Object.fromEntries(Object.entries(item).filter(([key]) => !isInner(key)));
  const numbered = parseDataRows(item, context);
  if (numbered.length > 0) return { fields: omit(isRangeCell), inner: numbered };
  const rowsKey = Object.keys(item).find(
    (key) => !isScalar(item[key]) && (ROWS_KEY.test(key) || listAt(item, key).length >= LONG_FIELD),
  );
  const inner = rowsKey ? parseDataRows(item[rowsKey], context) : [];
  return { fields: omit((key) => key === rowsKey && inner.length > 0), inner };
}

/** Links each row to the table inside it, and returns those tables after the outer ones. `inner` is by row. */
function addInnerTables(
  tables: readonly DataTable[],
  inner: readonly (readonly DataTable[])[],
  ref: string,
): DataTable[] {
  const link = (row: DraftRow, index = (row.line ?? 0) - 1) =>
    inner[index]?.length ? { ...row, links: [{ ref: `${ref}/${index}` }] } : row;
  const named = inner.flatMap((found, index) =>
    found.map((table) => ({ ref: `${ref}/${index}`, title: `row ${index + 1}`, ...table, isPlain: false })),
  );
  return tables.length > 0
    ? [...tables.map((table) => ({ ...table, rows: table.rows.map((row) => link(row)) })), ...named]
    : [];
}

/** Reads a list of records, and the tables inside them. `ranges` are the keys that a map has them under. */
function parseRecords(items: readonly JsonObject[], context: RowsContext, ranges?: readonly string[]): DataTable[] {
  const { dice, ref, isNamedAsRows } = context;
  const records = items.map((item, index) =>
    context.isInner ? { fields: item, inner: [] } : splitRecord(item, `${ref}/${index}`),
  );
  const [fields, inner] = [records.map((each) => each.fields), records.map((each) => each.inner)];
  if (new Set(fields.flatMap(Object.keys)).size > MAX_FIELDS) return [];
  const { grid, unused } = recordsToGrid(fields, dice);
  const readRows = () => {
    const hasLinks = inner.flat().length > 0;
    if (ranges && findRollColumn(grid) === undefined) {
      // The empty cell makes a row of one that has only a link.
      const rows = grid.body.map(({ cells }, at) => [ranges[at] ?? '', ...(cells.length > 0 ? cells : [''])]);
      return parseWholeGrid(toGrid(['Roll', ...grid.header], rows, dice), hasLinks);
    }
    if (hasChances(grid)) return parseWholeGrid(grid);
    const isFlat = unused.length < grid.header.length && !hasLinks;
    const words = fields.map(withoutIndex);
    const isOnlyWords =
      words.length > 3 && words.every((item) => Object.values(item).every((value) => typeof value === 'string'));
    if (isOnlyWords && isFlat) return [parseEvenGrid(recordsToGrid(words, dice).grid)];
    return (isNamedAsRows || dice) && isFlat ? [parseEvenGrid(grid)] : [];
  };
  const leftOut = unused.map((key) => ({ kind: 'field', reason: 'of rows', name: quoteValue(key), isMajor: true }));
  return addInnerTables(addOmissions(readRows(), leftOut), inner, ref);
}

/** Returns the entries of a map whose keys are ranges, lowest first. */
function listRangeEntries(value: unknown): [string, unknown][] {
  const getLow = ([key]: [string, unknown]) => parseLeadingRange(key)?.range.low ?? Number.NEGATIVE_INFINITY;
  const entries = isObject(value) ? Object.entries(value) : [];
  return entries.filter(([key]) => isRangeCell(key)).sort((a, b) => getLow(a) - getLow(b));
}

/** Numbers the items under each range from 1, if every range has a list as long as the same usual die. */
function numberInnerLists(entries: readonly [string, unknown][]): readonly [string, unknown][] {
  const [length = 0, ...others] = new Set(entries.map(([, value]) => (Array.isArray(value) ? value.length : 0)));
  if (others.length > 0 || length < 6 || !USUAL_SIDES.includes(length)) return entries;
  return entries.map(([key, list]) => [key, Object.fromEntries([list].flat().map((item, index) => [index + 1, item]))]);
}

/** Reads a map from ranges to texts, lists of texts, records, or only further ranges, which are for a second die. */
function parseRangeMap(written: readonly [string, unknown][], context: RowsContext): DataTable[] {
  const entries = numberInnerLists(written);
  const values = entries.map(([, value]) => value);
  const hasSecondDie = values.every(
    (value) => isObject(value) && Object.entries(value).every(([key, text]) => isRangeCell(key) && isScalar(text)),
  );
  if (hasSecondDie) {
    const rows = entries.flatMap(([outer, value]) =>
      listRangeEntries(value).map(([key, text]) => [outer, key, toText(text)]),
    );
    const grid = toGrid(['', '', ''], rows);
    if (mergeTwoDiceColumns(grid)) return parseWholeGrid(grid);
  }
  if (values.every(isObject))
    return parseRecords(
      values,
      context,
      entries.map(([key]) => key),
    );
  const rows = entries.map(([key, value]) => [key, toCell(value)]);
  if (!rows.every((cells) => cells.every((cell) => cell !== undefined))) return [];
  const joined = values.every(isScalar) ? [] : ["a row's list is joined into one result."];
  return parseWholeGrid(toGrid(['Roll', ''], rows, context.dice)).map((table) => ({
    ...table,
    warnings: [...table.warnings, ...joined],
  }));
}

/** Returns the tables that a value is the rows of. In a map, only the keys that are ranges are read. */
export function parseDataRows(value: unknown, context: RowsContext): DataTable[] {
  const items = Array.isArray(value) ? value : [];
  const ranged = listRangeEntries(value);
  checkLimit(LIMITS.rows, items.length + ranged.length);
  // Among many named tables, a few names may only look like ranges.
  const named = isObject(value)
    ? Object.entries(value).filter(([key, each]) => !isRangeCell(key) && !isScalar(each))
    : [];
  if (ranged.length > Math.max(1, named.length)) return parseRangeMap(ranged, context);
  if (items.length < 2) return [];
  if (items.every(Array.isArray)) return parseListOfLists(items, context);
  const list = parseTextList(items, context.dice);
  if (list) return [list];
  return items.every(isObject) ? parseRecords(items, context) : [];
}
