// Finds tables in JSON or YAML that is no tool's format, and gives each the title, note and dice from beside it.

import { sum } from '../../../engine/dice/dice.js';
import { isObject, type JsonObject } from '../../../engine/parsing/json.js';
import { quoteValue } from '../../../engine/util/refusal.js';
import { compact, joinSentences } from '../../../engine/util/text.js';
import { mergeReadings, type Omission, type Reading, readOrLeaveOut } from '../../report.js';
import { isScalar, toText } from '../data/cells.js';
import { type DataTable, parseDataRows, ROWS_KEY } from '../data/rows.js';
import { parseHeadingDice } from '../dice.js';
import type { TableDraft } from '../draft.js';
import { isRangeCell } from '../grids/grid.js';

/** The keys of lists that describe a file, and are not rolled on. */
const METADATA_KEY =
  /^_?(?:meta(?:data)?|tags|keywords|authors?|headers|columns|aliases|sources?|weights|\w*notes|comments)$/i;
const TITLE_KEYS = [/^(?:table[ _-]?)?(?:title|name)$/i, /^(?:label|caption|section|table)$/i, /^(?:id|key|slug)$/i];
const NOTE_KEY = /^(?:desc(?:ription)?|notes?|summary|instructions)$/i;
const HEADER_KEY = /^(?:headers?|headings|columns|column_labels)$/i;
const DICE_KEY = /^(?:dice|die|roll|formula)/i;

/** The length from which a list of texts is taken for a table, even in a file that is mostly other data. */
const LONG_LIST = 20;

/** The length below which a list of texts in a record, or beside a table's rows, is only a property. */
const SHORT_LIST = 6;

/** What the fields around a value say about it. */
interface Place {
  readonly key: string;
  /** The nearest title above it, and the keys from there on that say what it holds. */
  readonly path: readonly string[];
  /** The titles and keys above those. */
  readonly sections: readonly string[];
  /** The keys and indexes that lead to it, which no other value has. */
  readonly ref: string;
  /** True if it is an element of a list. */
  readonly isElement?: boolean;
  readonly dice?: string;
  readonly note?: string;
  readonly header?: readonly string[];
}

/** A part of the data that is no table, with the number of texts and numbers in it. */
type UnusedPart = Omission & { readonly size?: number };

const countScalars = (value: unknown): number =>
  isScalar(value) ? 1 : sum(Object.values(Object(value)).map(countScalars));

const leaveOut = (value: unknown, key?: string): Reading<DataTable> => {
  const name = key && quoteValue(key);
  const part: UnusedPart = { kind: 'part', reason: 'with no table', name, size: countScalars(value) };
  return { used: [], leftOut: [part] };
};

type Field = [key: string, value: unknown];

const holdsTable = ({ used, leftOut }: Reading<TableDraft>) =>
  used.length > 0 || leftOut.some(({ refusal }) => refusal);

/** Finds the fields that describe a table, and returns what they say, with the other fields. */
function readDescription(entries: readonly Field[]) {
  const findText = (pattern: RegExp, read = (text: string): string | undefined => text) =>
    entries.flatMap(([key, value]) => {
      const text = pattern.test(key) && isScalar(value) && read(toText(value));
      return text ? { key, text } : [];
    })[0];
  const title = TITLE_KEYS.map((pattern) => findText(pattern)).find(Boolean);
  const dice = findText(DICE_KEY, (text) => parseHeadingDice(text.replace(/^\d+$/, 'd$&')));
  const note = findText(NOTE_KEY);
  const [headerKey, header = []] =
    entries.find(([key, value]) => HEADER_KEY.test(key) && Array.isArray(value) && value.every(isScalar)) ?? [];
  return {
    title: title?.text,
    about: { dice: dice?.text, note: note?.text, header: [header].flat().map(toText) },
    fields: entries.filter(([key]) => ![title?.key, dice?.key, note?.key, headerKey].includes(key)),
  };
}

/** Finds the tables in an object's fields. `own` are those that its keys with ranges make. */
function readFields(object: JsonObject, place: Place, own: readonly DataTable[]): Reading<DataTable> {
  const { title, about, fields } = readDescription(
    Object.entries(object).filter(([key]) => own.length === 0 || !isRangeCell(key)),
  );
  const { path, sections } = title ? { path: [title], sections: [...place.sections, ...place.path] } : place;
  const lists = fields.filter(([, value]) => !isScalar(value));
  // Among several long lists, a key such as "Items" is a title like any other.
  const hasManyLists = lists.filter(([, value]) => Array.isArray(value) && value.length >= SHORT_LIST).length > 2;
  const parts = fields.map(([key, value]) => {
    const isRows = ROWS_KEY.test(key) && !hasManyLists;
    const inner = { key, path: isRows ? path : [...path, key], sections, ref: `${place.ref}/${key}` };
    return {
      key,
      value,
      isRows,
      reading: readValue(value, { ...((isRows || lists.length === 1) && about), ...inner }),
    };
  });
  const hasRows = own.length > 0 || parts.some(({ isRows, reading }) => isRows && reading.used.length > 0);
  const isProperty = ({ isPlain, dice, rows }: DataTable, key: string, isRows: boolean) => {
    if (!isPlain || dice) return false;
    if (METADATA_KEY.test(key)) return rows.length < LONG_LIST;
    if (isRows) return place.isElement && rows.length < 3;
    return hasRows || (place.isElement && (!title || rows.length < SHORT_LIST));
  };
  const ownPlace = { ...place, path, sections, dice: about.dice ?? place.dice, note: about.note ?? place.note };
  const found = mergeReadings([
    { used: own.map((table) => describe(table, ownPlace)), leftOut: [] },
    ...parts.map(({ key, value, isRows, reading }) =>
      reading.used.length > 0 && reading.used.every((table) => isProperty(table, key, isRows))
        ? leaveOut(value, key)
        : reading,
    ),
  ]);
  return holdsTable(found) ? found : leaveOut(object, path.at(-1));
}

/** Gives a table its title, note and dice. */
function describe(table: DataTable, { path, sections, dice, note }: Place): DataTable {
  const title = compact([...path, table.title]).join(': ') || undefined;
  // A table inside a row has a `ref`, and does not share its parent's dice.
  return table.ref
    ? { ...table, title, sections }
    : { ...table, title, sections, note: joinSentences(note, table.note) || undefined, dice: table.dice ?? dice };
}

/** Whether a `table` has a list for each of its columns. Those lists are not tables of their own. */
function holdsColumns(key: string, object: JsonObject): boolean {
  const lengths = Object.values(object).map((column) => (Array.isArray(column) ? column.length : 0));
  return /^table$/i.test(key) && lengths.length > 1 && lengths.every((length) => length > 0 && length === lengths[0]);
}

/** Finds the tables in a value, and leaves out the rest. */
function readValue(value: unknown, given: Place): Reading<DataTable> {
  const { key, path, sections, ref } = given;
  if (isScalar(value)) return leaveOut(value, key);
  const dice = given.dice ?? parseHeadingDice(path.at(-1));
  const place = { ...given, dice };
  return readOrLeaveOut('table', () => {
    const own = parseDataRows(value, {
      dice,
      header: place.header ?? [],
      isNamedAsRows: ROWS_KEY.test(key) && !/tables$/i.test(key),
      ref,
    });
    if (isObject(value)) return holdsColumns(key, value) ? leaveOut(value, path.at(-1)) : readFields(value, place, own);
    if (own.length > 0) return { used: own.map((table) => describe(table, place)), leftOut: [] };
    // Under a header, each element is a row, so it is no table of its own.
    if (place.header?.length) return leaveOut(value, path.at(-1));
    const inner = mergeReadings(
      [value]
        .flat()
        .map((each, index) => readValue(each, { key: '', path, sections, isElement: true, ref: `${ref}/${index}` })),
    );
    return holdsTable(inner) ? inner : leaveOut(value, key);
  });
}

/**
 * Finds the tables in some documents, and reports every other field. Nearly any data has a short list of words
 * somewhere, so such lists count only if tables are most of the file. Returns undefined if there is no table.
 */
export function parseDataLists(documents: readonly unknown[]): Reading<TableDraft> | undefined {
  const { used, leftOut } = readValue(documents.length === 1 ? documents[0] : documents, {
    key: '',
    path: [],
    sections: [],
    ref: '',
  });
  const unusedSize = sum(leftOut.map((part: UnusedPart) => part.size ?? 0));
  const isMostlyTables = sum(used.map(({ rows }) => rows.length)) > unusedSize;
  const judged = used.map(
    ({ isPlain, ...table }): TableDraft =>
      isPlain && !isMostlyTables && !table.dice && table.rows.length < LONG_LIST
        ? { ...table, list: 'bullets', isDoubtful: true }
        : table,
  );
  return holdsTable({ used: judged.filter(({ isDoubtful }) => !isDoubtful), leftOut })
    ? { used: judged, leftOut }
    : undefined;
}
