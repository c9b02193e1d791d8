// What `"diceInText": "prose"` adds to `"sums"`. Stored tables depend on what these patterns match.

import { replaceMatches } from '../util/replace-matches.js';

/** Matches the text before a die that is only named, as in "Sling (d4)" or "on a d20". */
const BEFORE_NAMED_DIE = /(?:\((?:[^()]{0,40}[ ,/+])?|\b(?:an?|on|min\.?|max\.?|number of) )$/;

/** Whether some dice in a text are only named. Dice with a count or a multiplier never are. */
export const isOnlyNamed = ({ 0: written, input, index }: RegExpExecArray): boolean =>
  /^d[^x×*]*$/.test(written) && BEFORE_NAMED_DIE.test(input.slice(Math.max(0, index - 50), index));

/** Whether a figure is the average of some dice, rounded either way. */
function isAverage(figure: string, dice: string): boolean {
  const [, count, sides, sign = '+', term = '0'] = /^(\d+)d(\d+)(?: ?(\S) ?([\d,]+))?/.exec(dice) ?? [];
  const [mean, other] = [(Number(count) * (Number(sides) + 1)) / 2, Number(term.replaceAll(',', ''))];
  const total = sign === '+' ? mean + other : /[-\u2212]/.test(sign) ? mean - other : mean * other;
  return Math.abs(total - Number(figure.replaceAll(',', ''))) < 1;
}

/** Removes an average that stands beside its dice, as in "7 (2d6)" or "2d6 (7)", since the roll takes its place. */
export function dropAverages(text: string): string {
  const dice = String.raw`\d{1,4}d\d{1,4}(?: ?[-+\u2212x×X*] ?[\d,]{1,9})?`;
  const figure = String.raw`\d[\d,]{0,8}`;
  const pattern = new RegExp(
    String.raw`\b(?:(${figure}) \((?:\[\[)?(${dice})(?:\]\])?\)|(${dice}) \((${figure})\))`,
    'g',
  );
  return replaceMatches(text, pattern, ([, before, inner, outer = '', after = '']) =>
    isAverage(before ?? after, inner ?? outer) ? (inner ?? outer).replace('X', 'x') : undefined,
  );
}
