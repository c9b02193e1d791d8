// Random and lookup tables: their types, the set of tables in effect, and row lookup.

import type { Modifier } from '../dice/modifiers.js';
import { optionalModifier } from '../dice/modifiers.js';
import type { Pool } from '../dice/pool.js';
import { findChoice } from '../parsing/values.js';
import { memoize } from '../util/memoize.js';
import { didYouMean, quoteValue, Refusal, refuse } from '../util/refusal.js';
import { compact } from '../util/text.js';

/** One row of a table, selected by a dice total (`range`) or by name (`key`). It may have further columns. */
export interface Row {
  /** The lowest and highest totals that select this row. `null` leaves that end open. */
  readonly range?: readonly [number | null, number | null];
  readonly key?: string;
  readonly title?: string;
  readonly text?: string;
  /** Ids of tables to roll on next. */
  readonly next?: readonly string[];
}

/** A table that is rolled on with dice, or looked up by key. */
export interface Table<R extends Row = Row> {
  readonly id: string;
  readonly title: string;
  readonly note?: string;
  readonly dice?: string;
  /** The table is rolled with modifiers, so rows that its dice cannot reach are intentional. */
  readonly modified?: boolean;
  /** Ranges may overlap: a total selects every row that contains it. */
  readonly overlaps?: boolean;
  /** The table can be rolled despite gaps and overlaps, which are still reported as problems. */
  readonly lenient?: boolean;
  /** The columns that make up a row's text, if there are several. */
  readonly columns?: readonly string[];
  /** How dice expressions in a row's text are found and displayed. */
  readonly diceInText?: 'sums' | 'prose';
  /** `dice` as a parsed expression. Set only if it is more than plain dice such as 2d6+1. */
  readonly pool?: Pool;
  readonly rows: readonly R[];
}

/** A table supplied by the GM, with the digest that identifies this version of it in records. */
export interface CustomTable {
  readonly table: Table;
  readonly digest: string;
}

interface ColumnTypes {
  whole: number;
  number: number;
  flag: boolean;
  text: string;
  dice: string;
}
/** The type of a column: a type name, or the list of allowed values. */
export type ColumnType = keyof ColumnTypes | readonly (string | number)[];
/** Column types by column name. */
export type ColumnSchema = Readonly<Record<string, ColumnType>>;
/** The TypeScript type of a row's cells, derived from a column schema. */
type Cells<C extends ColumnSchema> = {
  readonly [K in keyof C]: C[K] extends keyof ColumnTypes ? ColumnTypes[C[K]] : C[K][number];
};

/** Declares a table that the rules read: its id, its built-in contents, and what a GM's replacement must provide. */
export interface TableSlot<R extends Row = Row> {
  readonly id: string;
  readonly builtIn?: Table<R>;
  /** Required columns. */
  readonly needs: ColumnSchema;
  /** Optional columns. */
  readonly may: ColumnSchema;
  /** Row keys and columns that were added after the first release. A replacement may omit them. */
  readonly added?: { readonly rows?: readonly string[]; readonly columns?: readonly string[] };
  /** Extra validation of a replacement. Returns an error message, or undefined if it is valid. */
  fault?(table: Table<R>): string | undefined;
}
/** A table slot that has built-in contents. */
export type BuiltInSlot<R extends Row = Row> = TableSlot<R> & { readonly builtIn: Table<R> };

/**
 * Declares a built-in table from its JSON, with its required and optional columns. The JSON is not validated here,
 * because the tests load every built-in table.
 * @example const DIFFICULTY = defineBuiltInTable(difficultyJson, { value: 'whole' });
 */
export function defineBuiltInTable<
  const Needs extends ColumnSchema = Record<never, ColumnType>,
  const May extends ColumnSchema = Record<never, ColumnType>,
>(json: { id: string }, needs?: Needs, may?: May): BuiltInSlot<Row & Cells<Needs> & Partial<Cells<May>>> {
  return { id: json.id, builtIn: json as never, needs: needs ?? {}, may: may ?? {} };
}

/** Declares a table that has no built-in contents, so the rules roll on it only if the GM supplies it. */
export function defineGmSuppliedTable(id: string): TableSlot {
  return { id, needs: {}, may: {} };
}

/**
 * The GM's tables by id. A table that failed to load is stored as its Refusal, which is thrown only when it is read.
 */
export type CustomTables = ReadonlyMap<string, CustomTable | Refusal>;

/** Access to the built-in wordings (tables of narrative text templates). Each table is loaded on demand. */
export interface WordingsSource {
  ids(): readonly string[];
  find(id: string): Table | undefined;
}

/** Whether a table id names a table of narrative text templates. */
export const isWordingsId = (id: string): boolean => id.startsWith('wordings/');

const backfillCache = new WeakMap<Table, Table>();

/**
 * Returns a cached copy of a GM's replacement table, filled in with the rows and columns in the slot's `added` that it
 * lacks. Returns the table itself if the slot has no additions.
 */
function backfillReplacement(table: Table, { builtIn: original, added }: TableSlot): Table {
  if (!original || !added) return table;
  if (!backfillCache.has(table)) {
    const columnsFor = (row: Row) => {
      const matchingRow =
        original.rows.find(({ key }) => key !== undefined && key === row.key) ??
        (row.range && getRowForTotal(original, rowMin(row))) ??
        original.rows[0];
      return Object.fromEntries(
        Object.entries(matchingRow ?? {}).filter(([column]) => added.columns?.includes(column)),
      );
    };
    const missingRows = original.rows.filter(
      ({ key = '' }) => added.rows?.includes(key) && !table.rows.some((row) => row.key === key),
    );
    backfillCache.set(table, {
      ...table,
      rows: [...table.rows.map((row) => ({ ...columnsFor(row), ...row })), ...missingRows],
    });
  }
  return backfillCache.get(table) ?? table;
}

const listRowKeys = memoize(({ rows }: Table) => rows.flatMap((row) => row.key ?? []));

/** Looks up the tables in effect. A GM's custom table overrides the built-in one with the same id. */
export class Tables {
  /** The custom tables that have been read through this instance. */
  readonly used = new Map<string, CustomTable>();

  constructor(
    private readonly slots: readonly TableSlot[],
    readonly custom: CustomTables = new Map(),
    readonly wordings?: WordingsSource,
    /** The length of a combat round in seconds, if the campaign's game defines one. */
    readonly round?: number,
  ) {}

  /**
   * Returns the same tables with an empty `used`, to track what a single resolution reads. Returns `this` if there are
   * no custom tables.
   */
  withFreshUsage(): Tables {
    return this.custom.size === 0 ? this : new Tables(this.slots, this.custom, this.wordings, this.round);
  }

  /**
   * Returns the GM's replacement for a slot, filled in with any `added` rows and columns that it lacks, or else the
   * built-in table. A replacement is recorded in `used`, and throws a Refusal if it failed to load.
   */
  get<R extends Row>(slot: BuiltInSlot<R>): Table<R> {
    const custom = this.findCustom(slot.id);
    // The loader has checked a replacement against the slot's columns.
    return custom ? (backfillReplacement(custom, slot) as Table<R>) : slot.builtIn;
  }

  /** Returns the GM's table with this id, if any, and records it in `used`. Throws if it failed to load. */
  findCustom(id: string): Table | undefined {
    const custom = this.custom.size > 0 ? this.custom.get(id) : undefined;
    if (custom instanceof Refusal) refuse(custom.message);
    if (custom) this.used.set(id, custom);
    return custom?.table;
  }

  /**
   * Finds a table by its exact id: custom first, then built-in, then built-in wordings. A custom table is recorded in
   * `used`, and throws a Refusal if it failed to load.
   */
  find(id: string): Table | undefined {
    return (
      this.findCustom(id) ??
      this.slots.find((slot) => slot.id === id)?.builtIn ??
      (isWordingsId(id) ? this.wordings?.find(id) : undefined)
    );
  }

  /** Returns the ids of all built-in and custom tables, except the built-in wordings. */
  ids(): string[] {
    return [...new Set([...this.slots.filter((slot) => slot.builtIn).map((slot) => slot.id), ...this.custom.keys()])];
  }

  /** Returns the row with this key, or throws a Refusal. */
  row<R extends Row>(slot: BuiltInSlot<R>, key: string): R {
    return this.get(slot).rows.find((row) => row.key === key) ?? refuse(`${slot.id} has no row ${quoteValue(key)}.`);
  }

  /** Returns the keys of a table's rows. */
  keys(slot: BuiltInSlot): readonly string[] {
    return listRowKeys(this.get(slot));
  }

  /** Returns the `value` column of the row with this key. Throws a Refusal if there is no such row. */
  value(slot: BuiltInSlot<Row & { value: number }>, key: string): number {
    return this.row(slot, key).value;
  }
}

/** For a command's `rolls`: returns a function that reads the `dice` column of the rows with these keys. */
export function diceFromRows(
  slot: BuiltInSlot<Row & { dice: string }>,
  ...keys: string[]
): (tables: Tables) => string[] {
  return (tables) => keys.map((key) => tables.row(slot, key).dice);
}

/** For a command's `rolls`: returns a function that lists the dice in one column, for every row. */
export function diceFromColumn<R extends Row, Name extends keyof R>(slot: BuiltInSlot<R>, column: Name) {
  return (tables: Tables): R[Name][] => tables.get(slot).rows.map((row) => row[column]);
}

/**
 * Returns a function that looks up a modifier by key in a table of numbers. Its `times` argument multiplies the value;
 * 0 or false yields no modifier.
 */
export function createModifierLookup(slot: BuiltInSlot<Row & { value: number }>) {
  return (tables: Tables, key: string, times: number | boolean, label = key): Modifier[] =>
    times ? optionalModifier(label, Number(times) * tables.value(slot, key)) : [];
}

/** The lowest total that selects a row, or -Infinity. */
export const rowMin = (row: Row): number => row.range?.[0] ?? -Infinity;
/** The highest total that selects a row, or Infinity. */
export const rowMax = (row: Row): number => row.range?.[1] ?? Infinity;

/** Returns a row's title, falling back to its text, its key, its first text cell, then the tables it leads to. */
export function getRowTitle(row: Row): string {
  const words = row.title ?? row.text ?? row.key ?? Object.values(row).find((cell) => typeof cell === 'string');
  return words ?? (row.next ? `Roll on ${row.next.join(', ')}` : '');
}

/** Whether a row has no words of its own, and only leads to other tables. */
export const isLinkOnly = (row: Row): boolean =>
  row.next !== undefined && !Object.values(row).some((cell) => typeof cell === 'string');

/**
 * Formats a row as one line: `title: text`, then `name: value` for each of the table's `columns` that it has, joined by
 * semicolons. A row with none of those falls back to `getRowTitle`.
 */
export function formatRowText(row: Row, { columns }: Pick<Table, 'columns'> = {}): string {
  const cells = compact((columns ?? []).map((name) => getCell(row, name) !== null && `${name}: ${getCell(row, name)}`));
  const words =
    row.title && row.text ? `${row.title}: ${row.text}` : cells[0] ? (row.title ?? row.text) : getRowTitle(row);
  return compact([words, ...cells]).join('; ');
}

/** Returns a row's value in a column, or null if it has none. */
export const getCell = (row: Row, column: string): string | number | boolean | null =>
  Object.hasOwn(row, column) ? Object(row)[column] : null;

/** Returns the names of all columns in a table's rows, except `range` and `next`. */
export function getColumnNames({ rows }: Table): string[] {
  return [...new Set(rows.flatMap((row) => Object.keys(row)))].filter((name) => name !== 'range' && name !== 'next');
}

/** Returns the dice that a table is rolled with. Throws a Refusal for a lookup table, which has none. */
export function getTableDice(table: Table): Pool | string {
  return (
    table.pool ??
    table.dice ??
    refuse(`${table.id} has no dice: it is looked up, not rolled. See it with: wyrd table show ${table.id}`)
  );
}

/** Whether a total is below or above a row's range. */
export function isOutsideRange(row: Row, total: number): boolean {
  return total < (row.range?.[0] ?? total) || total > (row.range?.[1] ?? total);
}

/** Cached lookup data for a table's rows. */
interface RowIndex {
  readonly positions: ReadonlyMap<Row, number>;
  /** The rows sorted by range, for binary search. Undefined if any ranges overlap. */
  readonly sorted?: readonly Row[];
}

const getRowIndex = memoize((rows: Table['rows']): RowIndex => {
  const sorted = rows.toSorted((a, b) => (rowMin(a) === rowMin(b) ? 0 : rowMin(a) - rowMin(b)));
  const overlaps = sorted.some((row, place) => place > 0 && rowMin(row) <= rowMax(sorted[place - 1] ?? row));
  return { positions: new Map(rows.map((row, place) => [row, place])), sorted: overlaps ? undefined : sorted };
});

/** Returns the zero-based position of a row in its table, or -1. */
export const getRowPosition = (table: Table, row: Row): number => getRowIndex(table.rows).positions.get(row) ?? -1;

/** Returns every row whose range contains `total`. */
export function findRowsForTotal<R extends Row>(table: Table<R>, total: number): R[] {
  const sorted = getRowIndex(table.rows).sorted as readonly R[] | undefined;
  let [low, high] = [0, sorted?.length ?? 0];
  while (sorted && high - low > 1) {
    const middle = (low + high) >> 1;
    if (rowMin(sorted[middle] ?? {}) <= total) low = middle;
    else high = middle;
  }
  return (sorted?.slice(low, high) ?? table.rows).filter((row) => !isOutsideRange(row, total));
}

/**
 * Returns the row that a total selects: the end row for a total beyond either end, or the first match where the table
 * allows overlaps. Throws a Refusal for a gap, even in a lenient table, or for any other overlap.
 */
export function getRowForTotal<R extends Row>(table: Table<R>, total: number): R {
  const { rows } = table;
  const matching = findRowsForTotal(table, total);
  if (matching.length === 0) {
    const first = rows.reduce((a, b) => (rowMin(b) < rowMin(a) ? b : a));
    const last = rows.reduce((a, b) => (rowMax(b) > rowMax(a) ? b : a));
    if (total < rowMin(first)) return first;
    if (total > rowMax(last)) return last;
  }
  const [row] = matching;
  if (row && (matching.length === 1 || table.overlaps || table.lenient)) return row;
  return refuse(
    `${table.id} has ${matching.length || 'no'} rows for ${total}. To find the problem: wyrd table check ${table.id}`,
  );
}

/** Finds a table by the id that a user typed, ignoring case and separators. Throws a Refusal if there is none. */
export function requireTable(tables: Tables, raw: string): Table {
  const ids = [...tables.ids(), ...(/^wordings/i.test(raw) ? (tables.wordings?.ids() ?? []) : [])];
  return (
    tables.find(findChoice(raw, ids) ?? '') ??
    refuse(`there is no table ${quoteValue(raw)}.${didYouMean(raw, ids)} List them with: wyrd table list`)
  );
}

/** Converts a row's title to a slug for use in a story beat's name: `Warp Burn` becomes `warp-burn`. */
export const rowToBeatSlug = (row: Row): string => getRowTitle(row).toLowerCase().replace(/\W+/g, '-');
