// The schema of a table file, built-in or custom.

import * as v from 'valibot';
import { isPlainDice } from '../dice/plain-dice.js';
import { strictObjectSchema } from '../parsing/json.js';
import { LIMITS } from '../util/limits.js';
import type { ColumnSchema, ColumnType, TableSlot } from './tables.js';

export const TABLE_FORMAT = 1;

const MAX_MAGNITUDE = 1e9;
const number = v.pipe(
  v.number(),
  v.minValue(-MAX_MAGNITUDE, `expected ${-MAX_MAGNITUDE} or more`),
  v.maxValue(MAX_MAGNITUDE, `expected ${MAX_MAGNITUDE} or less`),
);
const integer = v.pipe(number, v.integer('expected a whole number'));
const text = v.pipe(
  v.string(),
  v.minLength(1, 'expected some text'),
  v.maxLength(LIMITS.rowText.most, `the limit is ${LIMITS.rowText.most} characters`),
);
const dice = v.pipe(v.string(), v.check(isPlainDice, 'expected plain dice, such as 2d10 or 1d5-2'));

const ROW_ENTRIES = {
  range: v.optional(
    v.pipe(
      v.strictTuple([v.nullable(integer), v.nullable(integer)]),
      v.description('The lowest and highest totals that pick the row; null leaves an end open'),
    ),
  ),
  key: v.optional(v.pipe(text, v.description('The name that picks the row'))),
  title: v.optional(text),
  text: v.optional(text),
  next: v.optional(v.pipe(v.array(text), v.description('Ids of tables to roll on next'))),
};
export const ROW_KEYS = Object.keys(ROW_ENTRIES);

/** Creates the schema of a table file whose rows match `row`. */
function createTableSchema<Row extends v.GenericSchema>(row: Row) {
  return strictObjectSchema({
    $schema: v.optional(v.string()),
    format: v.optional(v.literal(TABLE_FORMAT)),
    id: v.optional(
      v.pipe(v.string(), v.description("Words joined by - and /; by default, the file's path in its folder")),
    ),
    title: v.optional(text),
    note: v.optional(text),
    dice: v.optional(v.pipe(text, v.description('What a ranged table is rolled with'))),
    modified: v.optional(
      v.pipe(v.boolean(), v.description('Rows beyond the reach of the dice are meant, for modifiers')),
    ),
    overlaps: v.optional(v.pipe(v.boolean(), v.description('A total gives every row that holds it'))),
    lenient: v.optional(
      v.pipe(v.boolean(), v.description('A total in a gap is thrown again, and an overlap gives every row')),
    ),
    columns: v.optional(
      v.pipe(v.array(text), v.description("The columns that are a row's words, where it has several")),
    ),
    diceInText: v.optional(
      v.pipe(
        v.picklist(['sums', 'prose']),
        v.description(
          'A sum such as 2d6 x 10 is one roll, shown with its dice, and D4 is text. In prose, so is a die that is only named',
        ),
      ),
    ),
    rows: v.pipe(v.array(row), v.minLength(1, 'expected at least one row')),
  });
}

/** The schema of any table. Rows may have extra columns. */
export const TABLE_SCHEMA = createTableSchema(
  v.objectWithRest(ROW_ENTRIES, v.union([v.string(), v.number(), v.boolean()])),
);

/** Returns the schema for the cells of a column type. */
function getCellSchema(column: ColumnType): v.GenericSchema {
  return typeof column === 'string'
    ? { whole: integer, number, text, dice, flag: v.boolean() }[column]
    : v.picklist(column);
}

/** Creates the schema that a GM's table must match to replace the table in this slot. */
export function createReplacementSchema({ needs, may, added }: TableSlot) {
  const cells = (columns: ColumnSchema, isOptional: (name: string) => unknown) =>
    Object.fromEntries(
      Object.entries(columns).map(([name, column]) => [
        name,
        isOptional(name) ? v.optional(getCellSchema(column)) : getCellSchema(column),
      ]),
    );
  return createTableSchema(
    strictObjectSchema({
      ...ROW_ENTRIES,
      ...cells(may, () => true),
      ...cells(needs, (name) => added?.columns?.includes(name)),
    }),
  );
}
