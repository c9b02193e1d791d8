// Imports a RollTable from Foundry VTT 9 to 13.

import * as v from 'valibot';
import { isObject, type JsonObject, parseWithSchema } from '../../../engine/parsing/json.js';
import { quoteValue, refuse } from '../../../engine/util/refusal.js';
import { joinSentences } from '../../../engine/util/text.js';
import { textAt } from '../../json.js';
import { createWeightedDraft, type TableDraft } from '../draft.js';
import { stripHtml } from '../markup/html.js';
import { formatInlineRoll, INLINE_ROLL, keepDiceAsText, splitFlavour } from '../markup/inline-rolls.js';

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

/** Whether Foundry dice limit their explosions or rerolls, as in `6d10x5=10`. wyrd's notation cannot express that. */
const hasCappedModifier = (dice: string) => /d\d+\S*?(?:xo?|rr?)\d+[<>=]/i.test(dice);

/**
 * Translates Foundry's dice notation to wyrd's. In Foundry, `r` rerolls once, `rr` rerolls repeatedly, `x` explodes and
 * `cs` counts successes.
 */
function translateFoundryDice(dice: string): string {
  if (hasCappedModifier(dice)) return dice;
  return dice.replace(/(?<=d\d+)[a-z][\w<>=]*/gi, (modifiers) =>
    modifiers
      .replace(/(?<![a-z])r(r?)(?![a-z])/g, (_, forever) => (forever ? 'r' : 'ro'))
      .replace(/(?<![a-z])x(\d*)(?![a-z])/g, (_, face) => (face ? `!=${face}` : '!'))
      .replace(/c[sf](?=[<>=])/g, '')
      .replace(/c[sf](?=\d)/g, '=')
      .replace(/df(?=[<>=])/g, 'f'),
  );
}

type WeightedRange = Record<'low' | 'high' | 'weight', number>;

const LABELLED_ROLL = new RegExp(String.raw`${INLINE_ROLL.source}(?:\{([^{}]*)\})?`, 'g');

/** Options of an inline command that only say how to show it. */
const DISPLAY_OPTION = /^(?:(?:format|average|extended|activity|apply|passive|rules)=.*|average|extended)$/;

/**
 * Converts a game system's own command, such as `/damage 1d6 type=psychic`, to words. The command's name ends them,
 * unless the text that follows says it already.
 */
function commandToText(command: string, args: string, following: string): string {
  const isTest = ['save', 'check', 'skill'].includes(command);
  const words = (isTest ? args.replace(/^(.*?) (?:dc=)?(\d+)(?= |$)/, 'dc=$2 $1') : args)
    .split(/\s+/)
    .filter((word) => !DISPLAY_OPTION.test(word))
    .map((word) => word.replace(/^dc=/, 'DC ').replace(/^\w+=/, '').replaceAll('"', ''));
  const isSaid =
    command === 'item' || /^\s*(?:(?:\w+ )?damage|sav|check|heal|hit points|attack|to hit)/i.test(following);
  return joinSentences(...words, !isSaid && !words.at(-1)?.startsWith(command) && command);
}

/**
 * Converts the content of a Foundry inline roll, such as `/r 2d6[fire]`, and its label into row text with wyrd's dice.
 */
function convertInlineRoll(inside: string, label: string | undefined, following: string, warnings: string[]): string {
  const [, command = '', formula = ''] = /^(?:\/(\w+)\s*)?([^#]*)/.exec(inside.trim()) ?? [];
  const { dice, flavour } = splitFlavour(formula);

  if (command && !/^(?:\w*r|\w*roll)$/.test(command))
    return label ?? commandToText(command, joinSentences(dice, flavour), following);
  const roll = hasCappedModifier(dice)
    ? keepDiceAsText(dice, warnings)
    : formatInlineRoll(translateFoundryDice(dice), warnings);
  // A label often repeats the dice, which must be rolled only once.
  const repeated = /\d*d\d+(?: ?[+-] ?\d+(?:d\d+)?)*/;
  return label && repeated.test(label) ? label.replace(repeated, () => roll) : joinSentences(label, roll, flavour);
}

/** Returns the text of a link without a label. Links made from 5etools have the form `name|source|text`. */
function linkToText(target: string): string {
  const [name = '', source, text] = target.split('|');
  return source === undefined ? name.replace(/ \w+=.*/, '').replace(/.*\./, '') : text || name;
}

const DOCUMENT_LINK = /[@&]\w+\[([^[\]]*)\](?:\{([^{}]*)\})?/g;

/** Converts Foundry's HTML to row text, translating inline rolls and replacing document links with their labels. */
function foundryHtmlToText(html: string, warnings: string[]): string {
  return stripHtml(html)
    .replace(LABELLED_ROLL, (whole, inside: string, label: string | undefined, at: number, text: string) =>
      convertInlineRoll(inside, label, text.slice(at + whole.length), warnings),
    )
    .replace(DOCUMENT_LINK, (_, target: string, label?: string) => label ?? linkToText(target));
}

/** Whether a link leads to a table. A link into a pack does not say, so its id or name is looked up in `tableIds`. */
const leadsToTable = (link: string, tableIds: ReadonlySet<unknown>) =>
  link.includes('RollTable') || tableIds.has(link.split(/[.[]/).at(-1));

/** Whether a link into a pack has the name of another table in the file. Ids often change when a pack is rebuilt. */
const namesTable = (link: string, label: string | undefined, ownName: string, tableIds: ReadonlySet<unknown>) =>
  /\..+\../.test(link) &&
  !/\b(?:Actor|Item|JournalEntry|Scene|Macro)\b/.test(link) &&
  label !== ownName &&
  tableIds.has(label);

/** Returns a warning for each table that a result's text links to. Foundry does not roll on those either. */
const listMentionedTables = (html: string, tableIds: ReadonlySet<unknown>) =>
  [...html.matchAll(DOCUMENT_LINK)].flatMap(([link, target = '', label = linkToText(target)]) =>
    leadsToTable(link.replace(/\].*/s, ''), tableIds)
      ? `a row's text mentions the table ${quoteValue(label)}. Roll on it yourself, or name it in the row's "next".`
      : [],
  );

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

/**
 * Converts a Foundry RollTable into a draft, and throws if its formula caps explosions or rerolls. `tableIds` holds the
 * ids and names of all the tables in the file.
 */
export function parseFoundryTable(json: JsonObject, tableIds: ReadonlySet<unknown>): TableDraft {
  const { _id, name, description, formula, replacement, results } = parseWithSchema(ROLL_TABLE, json);
  const warnings: string[] = [];
  if (!replacement) warnings.push('Foundry draws each of its results only once. For that, roll it with --deck.');
  const rows = results.map((result) => {
    const [title, text] = [result.name, result.description || result.text].map((html) =>
      foundryHtmlToText(html, warnings),
    );
    const target =
      result.documentUuid ||
      `${result.documentCollection || result.collection}.${result.documentId || result.resultId}`;
    const ref = target.replace(/.*\./, '');
    const links =
      leadsToTable(target, tableIds) || namesTable(target, title || text, name, tableIds)
        ? [{ ref, name: title || text }]
        : [];
    warnings.push(...listMentionedTables(result.description || result.text, tableIds));
    const quantity = readQuantity(result.flags);
    if (links.length > 0 && quantity)
      warnings.push(`a row rolls on ${quoteValue(title || text)} once, and not ${quantity} times.`);
    return {
      low: result.range[0],
      high: result.range[1],
      title: (text !== title && text && title?.replace(/[.:]$/, '')) || undefined,
      text: quantity
        ? joinSentences(formatInlineRoll(translateFoundryDice(quantity), warnings), text || title)
        : text || title,
      links,
      weight: result.weight ?? 1,
    };
  });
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
    leftOut: byWeight?.leftOut,
    warnings,
  };
}
