// Tells a list to roll on from a list of rules, steps or remarks, where a page names no dice for it.

import { sum } from '../../../engine/dice/dice.js';
import { fitsRows, listDiceToRoll, parseHeadingDice, USUAL_SIDES } from '../dice.js';
import { joinRowText, type TableDraft } from '../draft.js';
import { PARAGRAPH_LENGTH } from '../plausibility.js';
import { hasWideRange } from '../ranges.js';
import { isGrid, type MarkdownBlock, ROW_START } from './blocks.js';

const NOTES_TITLE =
  /\b(?:notes?|tips?|rules?|references?|sources|credits|see also|links|contents|instructions|how to|us(?:age|ing th)|procedures?|steps|setup|checklist|changelog)\b/i;

/** Matches an item that tells someone what to do. */
const INSTRUCTION = /^(?:roll|choose|determine|pick|decide|(?:the|each) (?:player|GM|DM|referee))\b/i;

/** Matches a sentence that runs on into the list, as "You gain these benefits:" does. */
const LEAD_IN = /(?:\S+ ){3}\S+:$/;

/** Matches an item that is only a name or a phrase. */
const PHRASE = /^(?:[^\s:]+ ){0,3}[^\s:]*[^\s:.!?]$/;

/** The number of items from which a list is too long for notes. */
const LONG_LIST = 10;

/** Whether a table is a list that may be only notes. `othersNameDice` says that the page's grids are headed with dice. */
export function mayBeNotes({ title = '', note = '', dice, rows, list }: TableDraft, othersNameDice: boolean): boolean {
  const hasRanges = hasWideRange(rows) && (rows.length > 3 || (rows[0]?.low ?? 1) <= 1);
  // Dice in the paragraph above may be for something else.
  const hasOwnDice = dice && (fitsRows(dice, rows) || parseHeadingDice(title));
  if (!list || hasOwnDice || hasRanges || listDiceToRoll(`${title} ${note}`).includes(`1d${rows.length}`)) return false;
  const fitsDie = USUAL_SIDES.includes(rows.length);
  const texts = rows.map(joinRowText);
  const areInstructions = texts.filter((text) => INSTRUCTION.test(text)).length * 2 >= texts.length;
  const isLong = rows.length >= LONG_LIST;
  if (NOTES_TITLE.test(title)) return !(fitsDie && rows.length >= 20);
  if (LEAD_IN.test(note || title) || areInstructions) return !(fitsDie && isLong);
  if (rows.length > 2 && texts.every((text) => PHRASE.test(text))) return false;
  // An author who gives other tables their dice would give this one its die too.
  if (othersNameDice && !isLong) return true;
  if (list === 'numbers') return !fitsDie && !isLong;
  // Notes often have four bullets by chance, and seldom six or eight. Many long ones are more likely a glossary.
  return !(fitsDie && rows.length > 4) && !(isLong && texts.join('').length < rows.length * PARAGRAPH_LENGTH);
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

/** Whether a page has a table whose first heading names dice. */
export const hasDiceHeading = (blocks: readonly MarkdownBlock[]): boolean =>
  blocks.some(({ token }) => token.type === 'table' && parseHeadingDice(token.header[0]?.text.replace(/[*_`]/g, '')));
