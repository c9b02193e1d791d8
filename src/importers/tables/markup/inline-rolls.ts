import { DiceExpression } from '../../../engine/notation/expression.js';
import { quoteValue, throwsRefusal } from '../../../engine/util/refusal.js';
import { type DraftRow, mapRowText } from '../draft.js';

/** Adds a warning that wyrd cannot roll these dice, and returns them unchanged as plain text. */
export function keepDiceAsText(dice: string, warnings?: string[]): string {
  warnings?.push(`wyrd cannot roll ${quoteValue(dice)}, so it is kept as text.`);
  return dice;
}

/** Formats dice as an inline roll, `[[2d6]]`. Dice that wyrd cannot roll stay plain text, with a warning. */
export const formatInlineRoll = (dice: string, warnings?: string[]): string =>
  throwsRefusal(() => new DiceExpression(dice)) ? keepDiceAsText(dice, warnings) : `[[${dice.trim()}]]`;

/** Matches an inline roll, `[[…]]`, which may contain labels in single brackets. */
export const INLINE_ROLL = /\[\[((?:[^[\]]|\[[^[\]]*\])+)\]\]/g;

/** Splits a roll such as `2d6[fire]` into its dice and its flavour text. */
export function splitFlavour(roll: string): { dice: string; flavour: string } {
  const FLAVOUR = /\[([^\]]*)\]/g;
  return {
    dice: roll.replace(FLAVOUR, '').trim(),
    flavour: Array.from(roll.matchAll(FLAVOUR), ([, words]) => words).join(' and '),
  };
}

/** Rewrites the dice that generators put in braces, such as `{2+1d4*2}` or `${2d6}`, as inline rolls. */
export function convertBracedRolls(row: DraftRow): DraftRow {
  return mapRowText(row, (text) =>
    text.replace(/\$?\{([-+*/()\d ]{0,30}d\d[-+*/()\dd ]{0,30})\}(?![a-z])/g, (whole, dice: string) =>
      throwsRefusal(() => new DiceExpression(dice)) ? whole : formatInlineRoll(dice),
    ),
  );
}
