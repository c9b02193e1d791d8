// Imports a RollTable from Foundry VTT 9 to 13.

import * as v from 'valibot';
import { isObject, type JsonObject, parseWithSchema } from '../../../engine/parsing/json.js';
import { quoteValue, refuse } from '../../../engine/util/refusal.js';
import { joinSentences } from '../../../engine/util/text.js';
import { listAt, textAt, valueAt } from '../../json.js';
import type { Omission } from '../../report.js';
import { createWeightedDraft, type DraftRow, type TableDraft } from '../draft.js';
import { foundryHtmlToText, hasCappedModifier, listLinks, translateFoundryDice } from '../markup/foundry.js';
import { formatInlineRoll, splitFlavour } from '../markup/inline-rolls.js';

const optionalString = v.nullish(v.string(), '');

const RESULT = v.object({
  range: v.tuple([v.number(), v.number()]),
  weight: v.nullish(v.number()),
  // The text is in `text` up to version 12, and in `name` and `description` from 13.
  text: optionalString,
  name: optionalString,
  description: optionalString,
  // A link is in `collection` and `resultId` in 9, in the next two up to 12, and in `documentUuid` from 13.
  collection: optionalString,
  resultId: optionalString,
  documentCollection: optionalString,
  documentId: optionalString,
  documentUuid: optionalString,
  flags: v.optional(v.unknown()),
});

const ROLL_TABLE = v.object({
  _id: optionalString,
  name: optionalString,
  description: optionalString,
  formula: optionalString,
  replacement: v.nullish(v.boolean(), true),
  results: v.array(RESULT),
});

type WeightedRange = Record<'low' | 'high' | 'weight', number>;

/**
 * Whether a link leads to a table. A link into a pack does not say, so that goes by the pack's name, or by the ids and
 * names of the tables in the file. Ids often change when a pack is rebuilt.
 */
function leadsToTable(target: string, label: string | undefined, tableIds: ReadonlySet<unknown>): boolean {
  if (/\b(?:Actor|Item|JournalEntry|Scene|Macro)\b/.test(target)) return false;
  const [id, pack = ''] = target.split('.').reverse();
  return /table/i.test(pack) || tableIds.has(id) || tableIds.has(label);
}

/** Returns the dice for a result's quantity, which the module Better Roll Tables stores, unless it is just one. */
function readQuantity(flags: unknown): string | undefined {
  const dice = textAt(flags, 'better-rolltables.brt-result-formula.formula');
  return dice && !/^1(?:d1)?$/.test(dice) ? dice : undefined;
}

/** Whether an object is a Foundry RollTable: its results have ranges, or it has no results yet and has a formula. */
export const isFoundryTable = ({ results, formula }: JsonObject): boolean =>
  Array.isArray(results) &&
  (results.length > 0 ? results.some((result) => isObject(result) && 'range' in result) : formula !== undefined);

/**
 * Whether a table's chances come from its weights and not its ranges, which is so only if it has no formula and its
 * ranges are placeholders. Appends to `warnings` if the two disagree.
 */
function usesWeights(rows: readonly WeightedRange[], hasFormula: boolean, warnings: string[]): boolean {
  const [first] = rows;
  if (!first) return false;
  const width = ({ low, high }: WeightedRange) => high - low + 1;
  const hasOwnWeights = rows.some(({ weight }) => weight !== first.weight);
  const hasNoRanges = rows.every(({ low, high }) => low === first.low && high === first.low && high <= 1);
  const byWeight = !hasFormula && (hasNoRanges || (hasOwnWeights && rows.every((row) => width(row) === 1)));
  const disagree = rows.some((row) => row.weight * width(first) !== first.weight * width(row));
  if (disagree && (hasOwnWeights || !hasFormula))
    warnings.push(`its weights and its ranges disagree, and the ${byWeight ? 'weights' : 'ranges'} are used.`);
  return byWeight;
}

/** What the rows of one table are read with, and what they add to. */
interface TableContext {
  /** The ids and names of the tables in the file. */
  readonly tableIds: ReadonlySet<unknown>;
  readonly name: string;
  readonly warnings: string[];
  readonly leftOut: Omission[];
}

const DOCUMENT_LINK: Omission = { kind: 'link to a document', plural: 'links to documents' };

/** Reports the links inside a result's text. Foundry does not roll on those either. */
function reportInnerLinks(html: string, { tableIds, warnings, leftOut }: TableContext): void {
  for (const { target, label } of listLinks(html))
    if (leadsToTable(target, undefined, tableIds))
      warnings.push(
        `a row's text mentions the table ${quoteValue(label)}. Roll on it yourself, or name it in the row's "next".`,
      );
    else leftOut.push(DOCUMENT_LINK);
}

function readResult(result: v.InferOutput<typeof RESULT>, context: TableContext): DraftRow & WeightedRange {
  const { warnings } = context;
  const [title, text] = [result.name, result.description || result.text].map((html) =>
    foundryHtmlToText(html, warnings),
  );
  const [label, id] = [title || text, result.documentId || result.resultId];
  const target = result.documentUuid || (id && `${result.documentCollection || result.collection}.${id}`);
  // A row that has its own table's name is more likely a document of that name.
  const isTable = target && leadsToTable(target, label === context.name ? undefined : label, context.tableIds);
  if (target && !isTable) context.leftOut.push(DOCUMENT_LINK);
  reportInnerLinks(result.description || result.text, context);
  const quantity = readQuantity(result.flags);
  if (isTable && quantity) warnings.push(`a row rolls on ${quoteValue(label)} once, and not ${quantity} times.`);
  return {
    low: result.range[0],
    high: result.range[1],
    title: (text !== title && text && title?.replace(/[.:]$/, '')) || undefined,
    text: joinSentences(quantity && formatInlineRoll(translateFoundryDice(quantity), warnings), text || title),
    links: isTable ? [{ ref: target.replace(/.*\./, ''), name: label }] : [],
    weight: result.weight ?? 1,
  };
}

/**
 * Converts a Foundry RollTable into a draft, and throws if wyrd cannot roll it as Foundry does. `tableIds` holds the
 * ids and names of all the tables in the file.
 */
export function parseFoundryTable(json: JsonObject, tableIds: ReadonlySet<unknown>): TableDraft {
  const { _id, name, description, formula, replacement, results } = parseWithSchema(ROLL_TABLE, json);
  if (listAt(json, 'flags').some((flags) => valueAt(flags, 'treasure') === true))
    refuse('it is a treasure table in which each row has a chance of its own, so it has no one roll.');
  const [warnings, leftOut]: [string[], Omission[]] = [[], []];
  if (!replacement) warnings.push('Foundry draws each of its results only once. For that, roll it with --deck.');
  const rows = results.map((result) => readResult(result, { tableIds, name, warnings, leftOut }));
  const coins = textAt(json, 'flags.better-rolltables.table-currency-string');
  if (coins) warnings.push(`its coins, ${quoteValue(coins)}, are in its note, and are not rolled.`);
  // A game system may add dice of its own, such as 1ds, which wyrd would take for a d6 and a modifier.
  if (hasCappedModifier(formula) || /^\s*\d*d[a-eg-z]/i.test(formula))
    refuse(`wyrd cannot roll its dice, ${quoteValue(formula)}.`);
  const byWeight = usesWeights(rows, formula.trim() !== '', warnings) ? createWeightedDraft(rows) : undefined;
  return {
    title: name || undefined,
    note: joinSentences(foundryHtmlToText(description, []), coins && `Coins: ${coins}`) || undefined,
    dice: byWeight?.dice ?? (translateFoundryDice(splitFlavour(formula).dice) || undefined),
    ref: _id,
    overlaps: true,
    rows: byWeight?.rows ?? rows.toSorted((a, b) => a.low - b.low),
    leftOut: [...leftOut, ...(byWeight?.leftOut ?? [])],
    warnings,
  };
}
