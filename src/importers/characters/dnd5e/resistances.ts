// Reads resistances, immunities and vulnerabilities as stat blocks write them.

import type { SheetBuilder } from '../draft.js';
import { CONDITIONS, DND5E_DAMAGE_TYPES, PHYSICAL_DAMAGE_TYPES, quoteClause } from './stats.js';

const isType = (word: string) => DND5E_DAMAGE_TYPES.includes(word);
const isCondition = (word: string) => CONDITIONS.includes(word);

const PHYSICAL = `(?:${PHYSICAL_DAMAGE_TYPES.join('|')})`;
/** Matches the three physical types before a condition, where a converter has put semicolons between them. */
const SPLIT_PHYSICAL_TYPES = new RegExp(`${PHYSICAL} ?; ?${PHYSICAL} ?; ?(?:and )?${PHYSICAL} (?=\\S)`, 'g');

/** Matches a clause's own label, as in "Resistance fire". Each group is named after the stat that it means. */
const LABEL = /^(?:damage )?(?:(?<resists>resist)|(?<immune>immun)|(?<vulnerable>vulnerab|weak))\w*(?: to)?:? /;

/** Splits text at its semicolons. A condition that ends in a colon covers all that follows, which stays together. */
function splitClauses(text: string): string[] {
  const clauses = text
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(SPLIT_PHYSICAL_TYPES, (types) => types.replaceAll(';', ','))
    .split(';')
    .map((clause) => clause.trim());
  const start = clauses.findIndex((clause) => clause.replace(LABEL, '').includes(':'));
  return start < 0 ? clauses : [...clauses.slice(0, start), clauses.slice(start).join(', ')];
}

/** Splits a phrase such as "fire poison" into its words if each is a type or a condition, or else leaves it whole. */
function splitAtSpaces(phrase: string): string[] {
  const words = phrase.replace(/ damage ?$/, '').match(/[^\s/|&[\]'".]+/g) ?? [];
  return words.every((word) => isType(word) || isCondition(word)) ? words : [phrase.trim()];
}

/**
 * Counts the phrases at the start of a clause that are types of damage with no condition. A condition covers the
 * physical types before it, as in "cold, piercing and slashing from nonmagical attacks".
 */
function countPlainTypes(phrases: readonly string[]): number {
  if (phrases.every(isType)) return phrases.length;
  const first = phrases.findIndex((phrase) => !isType(phrase) || PHYSICAL_DAMAGE_TYPES.includes(phrase));
  // In "cold, fire and poison (by day)" and in "cold, fire or poison", the last phrase may cover the whole list.
  const [, type = ''] = /^(?:or (?=\w))?(\w+)(?: \(| or |$)/.exec(phrases[first] ?? '') ?? [];
  return isType(type) && !PHYSICAL_DAMAGE_TYPES.includes(type) ? 0 : first;
}

/** Reports a resistance, immunity or vulnerability that is not a plain type of damage. */
function leaveOutResistance(sheet: SheetBuilder, text: string): void {
  const hasCondition = /\b(?:from|while|if|when|against|that|except|by|in|or|only|non\w*)\b|magic|:/.test(text);
  sheet.leftOut.push({
    kind: 'resistance or immunity',
    plural: 'resistances or immunities',
    reason: hasCondition ? 'with a condition' : 'that wyrd cannot read',
    name: quoteClause(text),
    isMajor: true,
  });
}

/** Adds one unnamed omission for each condition immunity, since a sheet cannot hold them. */
export function leaveOutConditionImmunities(sheet: SheetBuilder, conditions: readonly unknown[]): void {
  for (const _ of conditions) sheet.leftOut.push({ kind: 'condition immunity', plural: 'condition immunities' });
}

/**
 * Adds the plain types of damage in some texts to `immune`, `resists` or `vulnerable`, and reports the rest as left
 * out. Marks the stat as absent if the texts list nothing.
 */
export function addDamageTypes(sheet: SheetBuilder, stat: string, texts: readonly string[]): void {
  const clauses = texts.flatMap(splitClauses).filter((clause) => clause && clause !== 'none');
  if (clauses.length === 0) sheet.unset(stat);
  for (const clause of clauses) {
    const [target = stat] = Object.entries(LABEL.exec(clause)?.groups ?? {}).find(([, label]) => label) ?? [];
    const all = clause
      .replace(LABEL, '')
      .split(/,|\band\b/)
      .flatMap(splitAtSpaces);
    leaveOutConditionImmunities(sheet, all.filter(isCondition));
    const phrases = all.filter((phrase) => !isCondition(phrase));
    const count = countPlainTypes(phrases);
    const types = new Set([...(sheet.stats.get(target)?.split(',') ?? []), ...phrases.slice(0, count)]);
    if (types.size > 0) sheet.stats.set(target, [...types].join());
    if (count < phrases.length) leaveOutResistance(sheet, phrases.slice(count).join(', '));
  }
}
