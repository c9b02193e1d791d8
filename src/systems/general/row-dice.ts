// Dice in the words of a row. The patterns are made only when they are used, since Unicode's letters are slow to load.

import type { Table } from '../../engine/tables.js';

/** Any expression in [[ ]], or plain dice standing as a word. Stored tables depend on this reading. */
const plainPattern = () =>
  /\[\[(?:\/r(?:oll)? )?([^[\]]+)\]\]|(?<![\p{L}\p{N}])(?:[1-9]\d*)?d(?:[1-9]\d*|%)(?:[+\u2212-]\d+(?![d\d]))?(?![\p{L}\p{N}])/giu;

// A capital D needs a number in front, or it is a label, as in "door D4". A hyphen between spaces is a dash.
const DICE = String.raw`(?:[1-9]\d*[dD]|d)(?:[1-9]\d*|%)`;
const NUMBER = String.raw`\d+(?:,\d{3})*`;
const MORE = String.raw`(?: ?[+\u2212] ?|-)(?:${DICE}|${NUMBER})| ?[x×*] ?${NUMBER}`;
const sumsPattern = () =>
  new RegExp(String.raw`\[\[([^[\]]+)\]\]|(?<![\p{L}\p{N}])${DICE}(?:${MORE})*(?![\p{L}\p{N}])`, 'gu');

export function replaceDice(text: string, { diceInText }: Table, replace: (dice: string) => string): string {
  if (!diceInText) return text.replace(plainPattern(), (plain, bracketed?: string) => replace(bracketed ?? plain));
  return text.replace(sumsPattern(), (written, bracketed?: string) => {
    const dice = bracketed ?? written.replace(/[ ,]/g, '').replace(/[x×]/g, '*');
    return `${replace(dice)} (${bracketed ?? written})`;
  });
}
