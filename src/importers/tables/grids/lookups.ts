// Tells numbers that are rolled from numbers that are looked up, such as levels and prices.

import { fillsUsualDice, guessDice } from '../dice.js';
import { joinRowText, type TableDraft } from '../draft.js';
import { compareRanges, hasWideRange } from '../ranges.js';
import { areContiguous, type Grid } from './grid.js';

/** Matches the headings of numbers that are looked up, and not rolled. */
export const NOT_ROLLED =
  /\b(?:levels?|lvl|cr|challenge|tier|rank|year|month|score|dc|xp|experience|quantity|qty|check (?:total|result)|modifier|bonus)\b|(?:price|cost)$/i;

/** Whether a column's numbers can be rolls. Most rows must have one, and after the first column they must fit dice. */
export function canBeRolls({ rows }: TableDraft, { body }: Grid, column: number): boolean {
  const dice = guessDice(rows);
  const sorted = rows.toSorted(compareRanges);
  const fitsDice = /^1d\d+\*/.test(dice) || (/^[1-4]d\d+$/.test(dice) && areContiguous(sorted));
  return new Set(rows.map(({ line }) => line)).size * 2 > body.length && (column === 0 || fitsDice);
}

/** Matches the headings that only number the rows. */
const NUMBER_HEADING = /^(?:|n[or°]?\.?|num(?:ber)?|results?|entry|index|id|value|unnamed.*)$/i;

/**
 * Whether a table that names no dice may be for looking up a figure, going by its rows and the heading of its numbers.
 */
export function mayBeLookup({ rows }: TableDraft, heading = ''): boolean {
  if (!rows.some((row) => /\p{L}/u.test(joinRowText(row)))) return true;
  const hasRanges = hasWideRange(rows);
  if (NUMBER_HEADING.test(heading)) return !fillsUsualDice(rows) && !hasRanges && rows.length < 10;
  return !(fillsUsualDice(rows) && (hasRanges || rows.length > 12));
}
