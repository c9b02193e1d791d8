// Tells a list to roll on from a list of rules, steps or remarks, where a page names no dice for it.

import { sum } from '../../../engine/dice/dice.js';
import { fitsRows, listDiceToRoll, parseHeadingDice, USUAL_SIDES } from '../dice.js';
import { joinRowText, type TableDraft } from '../draft.js';
import { isGrid, type MarkdownBlock, ROW_START } from './blocks.js';

const NOTES_TITLE =
  /\b(?:notes?|tips?|rules?|references?|sources|credits|see also|links|contents|instructions|how to|us(?:age|ing th)|procedures?|steps|setup|changelog)\b/i;

const TABLE_TITLE = /\b(?:random|tables?|generator|oracles?)\b/i;

/** Matches a sentence that runs on into the list, as "You gain these benefits:" does. */
const LEAD_IN = /(?:\S+ ){3}\S+:$/;

/** Matches an item that is only a name or a phrase. */
const PHRASE = /^(?:[^\s:]+ ){0,3}[^\s:]*[^\s:.!?]$/;

/** The number of items from which a list is too long for notes. */
const LONG_LIST = 10;

/** Whether a table is a list that may be only notes. */
export function mayBeNotes({ title = '', note = '', dice, rows, list }: TableDraft): boolean {
  const hasRanges = rows.some(({ low, high }) => low !== high);
  // Dice in the paragraph above may be for something else.
  const hasOwnDice = dice && (fitsRows(dice, rows) || parseHeadingDice(title));
  if (!list || hasOwnDice || hasRanges || listDiceToRoll(`${title} ${note}`).includes(`1d${rows.length}`)) return false;
  const fitsDie = USUAL_SIDES.includes(rows.length);
  if (NOTES_TITLE.test(title) || LEAD_IN.test(note || title)) return !fitsDie || rows.length < LONG_LIST;
  const arePhrases = rows.length > 2 && rows.every((row) => PHRASE.test(joinRowText(row)));
  // Notes often have four bullets by chance, and seldom six or eight.
  const isDieSized = fitsDie && (list === 'numbers' || rows.length > 4);
  return rows.length < LONG_LIST && !arePhrases && !isDieSized && !(rows.length > 3 && TABLE_TITLE.test(title));
}

/** Whether a page is lists with hardly any prose, and no table. Its lists are then what it is for. */
export function isPageOfLists(blocks: readonly MarkdownBlock[]): boolean {
  const measure = (test: (token: MarkdownBlock['token']) => boolean) =>
    sum(blocks.map(({ token }) => (test(token) ? token.raw.length : 0)));
  const prose = measure(
    (token) => token.type === 'paragraph' && /[.!?)]$/.test(token.text) && !ROW_START.test(token.text),
  );
  return measure(isGrid) === 0 && prose * 10 <= measure(({ type }) => type === 'list');
}
