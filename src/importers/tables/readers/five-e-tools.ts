// Imports 5etools tables, on their own or nested anywhere in a book.

import type { JsonObject } from '../../../engine/parsing/json.js';
import { isObject } from '../../../engine/parsing/json.js';
import { LIMITS } from '../../../engine/util/limits.js';
import { quoteValue } from '../../../engine/util/refusal.js';
import { compact, joinSentences } from '../../../engine/util/text.js';
import { listAt, type NestedObject, textAt } from '../../json.js';
import type { DraftRow } from '../draft.js';
import { toGridRows } from '../grids/grid.js';
import { parseGridTables } from '../grids/parse.js';
import { entryToText } from '../markup/five-e-tools.js';
import type { LineReading } from '../unused-lines.js';

/** The keys of a row that are read. */
const ROW_KEYS = [
  'min',
  'max',
  'result',
  'resultAttitude',
  'item',
  'choose',
  'coins',
  'gems',
  'artObjects',
  'magicItems',
  'table',
  'row',
  'type',
  'style',
];

/** Returns a phrase such as "2d6 gp" for each entry of an object that maps coins to amounts. */
const describeCoins = (coins: unknown) => Object.entries(Object(coins)).map(([coin, dice]) => `${dice} ${coin}`);

/** Describes the amounts of one kind of treasure in a hoard, such as `{ type: 10, amount: "2d6" }` for gems. */
const describeAmounts = (amounts: unknown, describe: (type: string) => string) =>
  [amounts ?? []].flat().map((each) => `${Object(each).amount} ${describe(entryToText(Object(each).type))}`);

/** Describes a loot row: its item or choice of items, and its treasure. `hoardCoins` come with every row. */
function describeLoot({ item, choose, coins, gems, artObjects, magicItems }: JsonObject, hoardCoins: unknown): string {
  const choices = Object.values(Object(choose))
    .flat()
    .map((choice) => entryToText(choice).replace(/\|.*/, ''));
  return compact([
    entryToText(item) || choices.join(' or '),
    ...describeCoins(hoardCoins),
    ...describeCoins(coins),
    ...describeAmounts(gems, (value) => `gems worth ${value} gp each`),
    ...describeAmounts(artObjects, (value) => `art objects worth ${value} gp each`),
    ...describeAmounts(magicItems, (table) => `from magic item table ${table}`),
  ]).join(', ');
}

const isString = (value: unknown) => typeof value === 'string';

/** Whether an object is a 5etools table: labelled columns, rows with `min` and `max`, or a book's list of items. */
export const isFiveEToolsTable = ({
  type,
  colLabels,
  colStyles,
  rows,
  diceExpression,
  table,
  source,
}: JsonObject): boolean =>
  ((Array.isArray(colLabels ?? colStyles) || type === 'table') && Array.isArray(rows)) ||
  (Array.isArray(table) &&
    (diceExpression !== undefined ||
      table.some((row) => 'min' in Object(row)) ||
      (isString(source) && table.every(isString))));

/** Returns a table's title, with whatever tells it from the others under the same name. */
function readTitle({ object, parentNames }: NestedObject): string | undefined {
  const { name, caption, captionPrefix, captionSuffix, option, item, minlvl, maxlvl = minlvl } = object;
  const levels = minlvl !== undefined && `(levels ${minlvl}-${maxlvl})`;
  const words = entryToText([captionPrefix, caption ?? name ?? item ?? parentNames.at(-1), captionSuffix, option]);
  return joinSentences(words, levels) || undefined;
}

/** Returns a table's headings. Where they take several rows, each column's are joined, with its dice in brackets. */
function readHeader(object: JsonObject): string[] {
  const rows = listAt(object, 'colLabelRows').map((row) =>
    [row]
      .flat()
      .flatMap((cell) => Array(Math.min(Number(Object(cell).width) || 1, LIMITS.columns.most)).fill(entryToText(cell))),
  );
  const joined = (rows[0] ?? []).map((_, column) =>
    joinSentences(...rows.map((row) => String(row[column] ?? '').replace(/^\d*d\d+$/, '($&)'))),
  );
  const { colLabels, diceExpression } = object;
  return rows.length > 0
    ? joined
    : [colLabels ?? diceExpression ?? (object.rows ? [] : 'Roll')].flat().map(entryToText);
}

/** Converts a 5etools table into drafts. A row that has a table inside it leads to that table. */
export function parseFiveEToolsTable(nested: NestedObject): LineReading {
  const { object, path, parentNames } = nested;
  const { rows, table, coins } = object;
  const title = readTitle(nested);
  const note = entryToText([object.intro, object.outro, object.footnotes]) || undefined;
  const sourceRows = [rows ?? table].flat();
  // Encounter and name tables store each row as an object with `min` and `max`.
  const getCells = (row: unknown): unknown[] => {
    const { row: cells = row, min, max = min, result, resultAttitude } = Object(row);
    const attitude = resultAttitude && `(attitude: ${resultAttitude})`;
    return isObject(cells) ? [`${min} to ${max}`, [result ?? describeLoot(cells, coins), attitude]] : [cells].flat();
  };
  const body = toGridRows(sourceRows.map((row) => getCells(row).map(entryToText)));
  const { drafts, otherLines } = parseGridTables({
    header: readHeader(object),
    body,
    joint: ';',
  });
  const unknownKeys = new Set(
    sourceRows
      .filter(isObject)
      .flatMap(Object.keys)
      .filter((key) => !ROW_KEYS.includes(key)),
  );
  const addLink = (row: DraftRow): DraftRow => {
    const index = (row.line ?? 0) - 1;
    const inner = sourceRows[index];
    return isObject(inner) && isFiveEToolsTable(inner)
      ? { ...row, links: [{ ref: [...path, 'table', index].join('/') }] }
      : row;
  };
  return {
    used: drafts.map((draft) => ({
      ...draft,
      title: compact([title, draft.title]).join(': ') || draft.wordsHeading,
      note,
      ref: path.join('/'),
      sections: [
        ...path.filter((key) => !/^(?:\d+|entries|data|tables?)$/.test(key)),
        ...parentNames,
        textAt(object, 'source'),
        draft.wordsHeading ?? '',
      ],
      rows: draft.rows.map(addLink),
    })),
    leftOut:
      drafts.length > 0
        ? Array.from(unknownKeys, (key) => ({
            kind: 'field',
            reason: 'of rows',
            name: `${key} in ${quoteValue(title ?? '')}`,
          }))
        : [{ kind: 'table', reason: 'with nothing to roll on', name: title && quoteValue(title) }],
    unit: 'row',
    source:
      drafts.length > 0 ? body.map(({ line, cells }) => ({ line, text: compact([title, ...cells]).join(', ') })) : [],
    otherLines,
  };
}
