// Picks out the GURPS traits, modifiers and notes that bear on a fight, so that the report can name them.

import { formatSigned, joinSentences } from '../../../engine/util/text.js';
import type { SheetBuilder } from '../draft.js';

/** The starts of words about attacks, defences, injury and the rolls that injury causes. */
const FIGHT_WORDS =
  /\b(?:attack|to hit|melee|ranged|(?<!non-)combat|dodge|parry|block|defen[cs]|DR\b|damage|injur|shock|stun|knock|(?:un)?conscious|death|initiative|all (?:HT|DX) rolls$)/i;

/** Text in another script cannot be judged by its words, so it is always named. */
const NON_LATIN_LETTER = /[^\P{L}\p{Script=Latin}]/u;

const bearsOnFight = (text: string) => FIGHT_WORDS.test(text) || NON_LATIN_LETTER.test(text);

/** Reports a modifier such as -1 "to hit in the dark": by name if it bears on a fight, and otherwise in a count. */
export function leaveOutConditionalModifier(sheet: SheetBuilder, amount: number | undefined, situation: string): void {
  if (bearsOnFight(situation))
    sheet.leaveOut('conditional modifier', joinSentences(amount !== undefined && formatSigned(amount), situation));
  else sheet.leftOut.push({ kind: 'other conditional modifier' });
}
