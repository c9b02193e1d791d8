// Converts a table draft into a validated table that can be rolled.

import { sum } from '../../engine/dice/dice.js';
import { DiceExpression } from '../../engine/notation/expression.js';
import { loadTable } from '../../engine/tables/load.js';
import { findRangeProblems } from '../../engine/tables/ranges.js';
import { replaceDiceInText } from '../../engine/tables/row-dice.js';
import { ROW_KEYS } from '../../engine/tables/schema.js';
import type { Table, TableSlot } from '../../engine/tables/tables.js';
import { checkLimit, LIMITS } from '../../engine/util/limits.js';
import { quoteValue, refuse, throwsRefusal } from '../../engine/util/refusal.js';
import { capitalise, formatList, joinSentences, truncateList } from '../../engine/util/text.js';
import { guessDice, isImplausibleGuess, isSuspiciousGuess, listDiceToRoll, normalizeDeclaredDice } from './dice.js';
import { joinRowText, type TableDraft, type TableLink } from './draft.js';
import { convertBracedRolls } from './markup/inline-rolls.js';
import { fixZeroFaces } from './ranges.js';

/** Matches what many generators write for a roll on another table: `{weather}` or `{{weather}}`. */
const PLACEHOLDER = /\{\{?([^{}]{1,100})\}\}?/g;

/** The result of importing one table. */
export interface ImportedTable {
  readonly table: Table;
  /** True if no dice were declared, so they were guessed from the ranges. */
  readonly guessed: boolean;
  readonly warnings: readonly string[];
}

/**
 * Returns the column name for a heading. `title` and `text` map to those row keys, an empty heading maps to `text`, and
 * any other reserved row key is capitalized to avoid a clash.
 */
function toColumnName(heading: string): string {
  if (/^(?:title|text)$/i.test(heading) || heading === '') return heading.toLowerCase() || 'text';
  return ROW_KEYS.includes(heading) ? capitalise(heading) : heading;
}

/**
 * Removes `@stat` terms from declared dice, with a warning to use `--mod` instead. Throws if the rest cannot be rolled,
 * because declared dice are never replaced by a guess.
 */
function toRollableDice(declared: string, warnings: string[]): string {
  const STAT = /(?:^|\s*[+-])\s*(@[\w.]+)(?=\s*(?:$|[+-]))/g;
  for (const [, name] of declared.matchAll(STAT))
    warnings.push(`its dice use ${name}, which is left out. Give that figure with --mod when you roll.`);
  const dice = declared.replace(STAT, '').replace(/^\s*\+\s*/, '');
  return throwsRefusal(() => new DiceExpression(dice))
    ? refuse(`wyrd cannot roll its dice, ${quoteValue(declared)}. Give others with --die.`)
    : dice;
}

/** Returns the simplest way to read dice that suits the texts of some rows. */
function chooseDiceInText(texts: readonly string[]): Table['diceInText'] {
  // In a sum, Foundry's capped explosion 6d10x5=10 would be taken for a multiplication.
  if (texts.some((text) => /d\d+x\d+[<>=]/.test(text))) return undefined;
  const read = (text: string, diceInText: Table['diceInText']) => replaceDiceInText(text, { diceInText }, String);
  return texts.some((text) => /d\d/.test(text) && read(text, 'prose') !== read(text, 'sums')) ? 'prose' : 'sums';
}

/**
 * Converts a draft into a validated table, guessing its dice if neither the caller nor the file specifies them, and
 * throws if the guess is implausible or does not fit the ranges. `resolveLink` returns the id of a link's target, or
 * undefined to drop the link with a warning.
 */
export function finalizeTableDraft(
  draft: TableDraft,
  { id, dice: chosen }: { id: string; dice?: string },
  resolveLink: (link: TableLink) => string | undefined,
  slots: readonly TableSlot[],
): ImportedTable {
  checkLimit(LIMITS.rows, draft.rows.length);
  const warnings = [...draft.warnings];
  const [followed, unknown] = [new Set<string>(), new Set<string>()];
  const rows = fixZeroFaces(draft.rows.map(convertBracedRolls)).map((row, index) => {
    const next = (row.links ?? []).flatMap((link) => {
      const found = resolveLink(link);
      if (!found)
        warnings.push(
          `row ${index + 1} leads to another table, ${quoteValue(link.name ?? link.ref)}. Import that one too, and name it in the row's "next".`,
        );
      return found ?? [];
    });
    for (const [placeholder, name = ''] of joinRowText(row).matchAll(PLACEHOLDER)) {
      const found = resolveLink({ ref: name, name });
      if (found && found !== id) next.push(found);
      (found && found !== id ? followed : unknown).add(quoteValue(placeholder));
    }
    const cells = Array.from(row.cells ?? [], ([heading, cell]) => [toColumnName(heading), cell]);
    const words = [['title', row.title], ['text', row.text], ...cells].filter(([, cell]) => cell);
    const hasContent = words.length + next.length > 0;
    const standIn = row.links?.[0] && `Roll on ${row.links[0].name ?? row.links[0].ref}`;
    if (!hasContent && !standIn) warnings.push(`row ${index + 1} has no text, so it is shown as a dash.`);

    return {
      range: [row.low, row.high],
      ...Object.fromEntries(hasContent ? words : [['text', standIn ?? '-']]),
      ...(next.length > 0 && { next }),
    };
  });
  const listSome = (placeholders: Set<string>) => formatList(truncateList([...placeholders], 5));
  if (followed.size > 0) warnings.push(`a row with a table's name in braces rolls on it next: ${listSome(followed)}.`);
  if (unknown.size > 0) warnings.push(`words in braces are kept as they are, and not filled in: ${listSome(unknown)}.`);
  const ranges = rows.map(({ range: [low, high] }) => ({ low, high }));
  const filled = new Set(rows.flatMap(Object.keys));
  const headings = new Set(draft.rows.flatMap(({ cells }) => [...(cells?.keys() ?? [])]));
  const columns = Array.from(headings, toColumnName).filter(
    (column) => filled.has(column) && !ROW_KEYS.includes(column),
  );
  const fileDice = chosen === undefined && draft.dice ? toRollableDice(draft.dice, warnings) : undefined;
  const explicitDice = chosen ?? (fileDice && normalizeDeclaredDice(fileDice, ranges));
  const dice = explicitDice ?? guessDice(ranges);
  const covered = sum(ranges.map(({ low, high }) => (high ?? Infinity) - (low ?? -Infinity) + 1));
  const sides = Number(/^1d(\d+)/.exec(dice)?.[1]);
  const isMostlyGaps = (isSuspiciousGuess(dice) || sides > 100) && covered * 2 < sides;
  if (!explicitDice && (isImplausibleGuess(dice) || isMostlyGaps))
    refuse(
      `it names no dice, and its rows would need ${dice}. Check that no row is missing, and add --die, such as --die 1d100.`,
    );
  if (!explicitDice && isSuspiciousGuess(dice))
    warnings.push(
      'these rows do not start at the lowest total of any common dice. Check that no row is missing from the top, or give --die.',
    );
  const { title, wordsHeading } = draft;
  // A heading such as "Effect (lasts a day)" says something about every row.
  const remark = wordsHeading?.includes('(') && !title?.includes(wordsHeading) && wordsHeading;
  const note = joinSentences(draft.note, remark) || undefined;
  const mentioned = listDiceToRoll(`${title} ${note}`).map((each) => normalizeDeclaredDice(each, ranges));
  if (chosen === undefined && mentioned.length > 0 && !mentioned.includes(dice))
    warnings.push(`the text above it says to roll ${mentioned[0]}. If that is for this table, give it with --die.`);
  const json = {
    id,
    title,
    note: note?.slice(0, LIMITS.rowText.most),
    dice,
    modified: draft.isModified || (fileDice && fileDice !== draft.dice) ? true : undefined,
    columns: columns.length > 0 ? columns : undefined,
    diceInText: chooseDiceInText(draft.rows.map(joinRowText)),
    rows,
  };
  if ((note?.length ?? 0) > LIMITS.rowText.most) warnings.push(`its note is cut at ${LIMITS.rowText.most} characters.`);
  const table = loadTable(json, slots);
  const [clash] = findRangeProblems(table, () => false);
  if (clash && !explicitDice && !draft.overlaps)
    refuse(`it names no dice, and ${clash} If these are its ranges, fix them or add --die ${dice}.`);
  const overlaps = draft.overlaps && clash !== undefined;
  return { table: overlaps ? loadTable({ ...json, overlaps }, slots) : table, guessed: !explicitDice, warnings };
}
