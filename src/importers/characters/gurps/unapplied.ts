// Picks out the GURPS traits, modifiers and notes that bear on a fight, so that the report can name them.

import { formatSigned, joinSentences } from '../../../engine/util/text.js';
import type { SheetBuilder } from '../draft.js';

/** The starts of words about attacks, defences, injury and the rolls that injury causes. */
const FIGHT_WORDS =
  /\b(?:attack|to hit|melee|ranged|(?<!non-)combat|dodge|parry|block|defen[cs]|DR\b|damage|injur|shock|stun|knock|(?:un)?conscious|death|initiative|all (?:HT|DX) rolls$)/i;

/** Text in another script cannot be judged by its words, so it is always named. */
const NON_LATIN_LETTER = /[^\P{L}\p{Script=Latin}]/u;

const bearsOnFight = (text: string) => FIGHT_WORDS.test(text) || NON_LATIN_LETTER.test(text);

const MAX_CONDITION_LENGTH = 140;

/** Reports a modifier such as -1 "to hit in the dark": by name if it bears on a fight, and otherwise in a count. */
export function leaveOutConditionalModifier(sheet: SheetBuilder, amount: number | undefined, situation: string): void {
  // The condition is the whole rule, so it is given more room than `quoteValue` allows.
  const text = joinSentences(amount !== undefined && formatSigned(amount), situation).replace(/\s+/g, ' ');
  const name = `"${text.length > MAX_CONDITION_LENGTH ? `${text.slice(0, MAX_CONDITION_LENGTH)}...` : text}"`;
  sheet.leftOut.push(
    bearsOnFight(situation)
      ? { kind: 'conditional modifier', name, isMajor: true }
      : { kind: 'other conditional modifier' },
  );
}

/** Traits that change injury and come in several kinds, which their details tell apart. */
const VARIED_TRAIT = /^(?:injury tolerance|damage reduction|vulnerability|fragile|regeneration|insubstantial)/i;

/** A long text in brackets explains a rule from the book, and would crowd its name out of the report. */
const EXPLANATION = / ?\([^()]{21,}\)/g;

/** Modifiers of range and Accuracy, which no command reads. */
const RANGE_MODIFIER = /\brange\b|^(?:in)?accurate/i;

/** A trait, in the terms that both GURPS formats share. */
export interface GurpsTrait {
  readonly source: unknown;
  readonly name: string;
  /** Its enabled enhancements and limitations, and its notes. */
  readonly details: readonly string[];
  /** Whether it gives an attack or DR, whose figures are on the sheet without the details. */
  readonly givesStats: boolean;
}

/** Reports a trait, with its details if it gives an attack or DR or comes in several kinds. */
export function leaveOutTrait(sheet: SheetBuilder, { source, name, details, givesStats }: GurpsTrait): void {
  const shown =
    givesStats || VARIED_TRAIT.test(name) ? details.filter((each) => each && !RANGE_MODIFIER.test(each)) : [];
  const rules = shown.map((detail) => `${name}: ${detail}`.replace(EXPLANATION, '').replace(/\s+/g, ' '));
  for (const rule of rules) sheet.leaveOut('rule of a trait', rule, undefined, 'rules of traits');
  if (rules.length === 0 && !sheet.used.has(source)) sheet.mention('trait', name.replace(/\s+/g, ' '));
  sheet.use(source);
}

const RULE_WORDS = /\b(?:rolls?|\d+d6?|HT|HP|follow-up|linked|recharge|entangle|stuck)\b/i;

/** Reports a weapon's notes: as a special rule if their words suggest one, and otherwise only for one character. */
export function leaveOutWeaponNotes(sheet: SheetBuilder, weapon: string, notes: string): void {
  const text = `${weapon}: ${notes}`.replace(/\s+/g, ' ');
  if (bearsOnFight(notes) || RULE_WORDS.test(notes))
    sheet.leaveOut('special rule of a weapon', text, undefined, 'special rules of weapons');
  else if (notes) sheet.mention('note on a weapon', text, undefined, 'notes on weapons');
}

/** Reports a Size Modifier other than 0, which applies to every roll to hit the character. */
export function leaveOutSize(sheet: SheetBuilder, size = 0): void {
  if (size) sheet.leaveOut('modifier', `Size Modifier ${formatSigned(size)}`, 'that wyrd does not apply');
}
