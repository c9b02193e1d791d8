// Converts the values of some JSON or YAML to the cells of a grid.

import { isObject, type JsonObject } from '../../../engine/parsing/json.js';
import {
  areContiguous,
  findRollColumn,
  findWeightColumn,
  type Grid,
  getColumnRanges,
  isRollHeading,
  toGridRows,
} from '../grids/grid.js';
import { expandUpperBounds } from '../grids/reshape.js';
import { toPlainText } from '../markup/plain-text.js';
import { parseCellRanges } from '../ranges.js';

export const isScalar = (value: unknown): boolean => value === null || typeof value !== 'object';

export const toText = (value: unknown): string => toPlainText(String(value ?? ''));

/** Returns a field as a range, if it is a pair of totals, a run of them, or a `min` and a `max`. */
function toRangeCell(value: unknown): string | undefined {
  const totals = isObject(value) && Object.keys(value).length === 2 ? [value.min, value.max] : value;
  if (!Array.isArray(totals) || totals.length === 0 || !totals.every(Number.isInteger)) return undefined;
  const isRange = totals.length === 2 ? totals[0] <= totals[1] : totals.every((total, at) => total === totals[0] + at);
  return isRange ? [...new Set([totals[0], totals.at(-1)])].join(' to ') : undefined;
}

/** Returns a field as a cell. Undefined if it holds more than a cell can. */
export function toCell(value: unknown): string | undefined {
  if (isScalar(value)) return toText(value);
  return (
    toRangeCell(value) ?? (Array.isArray(value) && value.every(isScalar) ? value.map(toText).join('; ') : undefined)
  );
}

export const toGrid = (header: readonly string[], rows: readonly (readonly string[])[], dice?: string): Grid => ({
  header,
  body: toGridRows(rows),
  joint: ';',
  dice,
});

/** The keys of fields that are for a program, and are no part of a result. */
const INTERNAL_KEY = /^(?:[$_]?id|uuid|img|icon|image|suggestions|oracle rolls)$/i;

/** Gives a field of its own to each range in a map of them, such as a range for each season. */
const spreadRanges = (item: JsonObject): JsonObject =>
  Object.fromEntries(
    Object.entries(item).flatMap(([key, value]) =>
      isRollHeading(key) && isObject(value) && toCell(value) === undefined
        ? Object.entries(value).map(([name, range]) => [`Roll: ${name}`, range])
        : [[key, value]],
    ),
  );

/**
 * Arranges records as a grid with a column for each field. Lists the fields that are internal, or hold more than a cell
 * can.
 */
export function recordsToGrid(records: readonly JsonObject[], dice?: string): { grid: Grid; unused: string[] } {
  const items = records.map(spreadRanges);
  const keys = [...new Set(items.flatMap(Object.keys))];
  const read = (item: JsonObject, key: string) => (Object.hasOwn(item, key) ? item[key] : '');
  const holdsWords = (key: string) => items.some((item) => /\p{L}/u.test(toCell(read(item, key)) ?? ''));
  const hasOtherWords = keys.some((key) => !INTERNAL_KEY.test(key) && holdsWords(key));
  const unused = keys.filter(
    (key) =>
      (hasOtherWords && INTERNAL_KEY.test(key) && holdsWords(key)) ||
      items.some((item) => toCell(read(item, key)) === undefined),
  );
  const flat = keys.filter((key) => !unused.includes(key));
  const rows = items.map((item) => flat.map((key) => toCell(read(item, key)) ?? ''));
  // Pairs of totals that follow on from each other are ranges, whatever their key.
  const holdsRanges = (key: string) =>
    items.every((item) => toRangeCell(read(item, key))) &&
    areContiguous(items.flatMap((item) => parseCellRanges(toCell(item[key]) ?? '')));
  const rangeKey = flat.some(isRollHeading) ? undefined : flat.find(holdsRanges);
  const header = flat.map((key) => (key === rangeKey ? 'Roll' : key));
  return { grid: toGrid(header, rows, dice), unused };
}

/** Whether a grid has weights, or ranges that start where dice do: at 3 or less, or at the 11 of a d66. */
export function hasChances(grid: Grid): boolean {
  const column = findRollColumn(grid);
  if (column === undefined) return (findWeightColumn(grid) ?? expandUpperBounds(grid)) !== undefined;
  const lows = new Set(getColumnRanges(grid, column).map(({ low }) => low));
  return lows.size > 1 && [...lows].some((low) => (low ?? 0) <= 3 || low === 11);
}

/** Removes the field that only gives a record's place in its list, counting from 0 or from 1. */
export const withoutIndex = (item: JsonObject, index: number): JsonObject =>
  Object.fromEntries(
    Object.entries(item).filter(
      ([key, value]) => !(/^(?:id|index|number)$/i.test(key) && (value === index || value === index + 1)),
    ),
  );
