// Finds dice in the text of a table row. The patterns are built on demand, because Unicode letter classes load slowly.

import { replaceMatches } from '../util/replace-matches.js';
import { unicodePattern } from '../util/unicode-pattern.js';
import { dropAverages, isOnlyNamed } from './prose-dice.js';
import type { Table } from './tables.js';

/**
 * Returns a pattern for any expression in [[ ]], or plain dice that end a word. Stored tables depend on what it
 * matches.
 */
const createPlainDicePattern = () =>
  /\[\[(?:\/r(?:oll)? )?([^[\]]+)\]\]|(?:[1-9]\d*)?d(?:[1-9]\d*|%)(?:[+\u2212-]\d+(?![d\d]))?(?![\p{L}\p{N}])/giu;

// A capital D needs a number before it, or it is a label, as in "door D4". A hyphen between spaces is a dash, not a
// minus.
const DICE = String.raw`(?:[1-9]\d*[dD]|d)(?:[1-9]\d*|%)`;
const NUMBER = String.raw`\d+(?:,\d{3})*`;
const EXTRA_TERM = String.raw`(?: ?[+\u2212] ?|-)(?:${DICE}|${NUMBER})| ?[x×*] ?${NUMBER}`;
/** Returns a pattern for any expression in [[ ]], or dice in prose with sums and multipliers, such as "2d6 x 1,000". */
const createDiceArithmeticPattern = () =>
  new RegExp(String.raw`\[\[([^[\]]+)\]\]|${DICE}(?:${EXTRA_TERM})*(?![\p{L}\p{N}])`, 'gu');

const ENDS_IN_WORD = unicodePattern(String.raw`[\p{L}\p{N}]$`);

/** Whether a match directly follows a letter or a digit. */
function startsInsideWord({ input, index }: RegExpExecArray): boolean {
  // Two code units, because a letter may be a surrogate pair.
  const before = input.slice(Math.max(0, index - 2), index);
  return ENDS_IN_WORD(before).test(before);
}

/**
 * Replaces each dice expression in a row's text with the result of `replace`. A table with `diceInText` also matches
 * arithmetic, and keeps the original dice in brackets after the result.
 */
export function replaceDiceInText(
  text: string,
  { diceInText }: Pick<Table, 'diceInText'>,
  replace: (dice: string) => string,
): string {
  const isProse = diceInText === 'prose';
  return replaceMatches(
    isProse ? dropAverages(text) : text,
    diceInText ? createDiceArithmeticPattern() : createPlainDicePattern(),
    (match) => {
      const [written, bracketed] = match;
      if (bracketed === undefined && (startsInsideWord(match) || (isProse && isOnlyNamed(match)))) return undefined;
      if (!diceInText) return replace(bracketed ?? written);
      const dice = bracketed ?? written.replace(/[ ,]/g, '').replace(/[x×]/g, '*');
      return `${replace(dice)} (${bracketed ?? written})`;
    },
  );
}
