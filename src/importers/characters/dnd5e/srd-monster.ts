// Imports a monster from 5e-bits/5e-database, in its present layout or an earlier one.

import type { JsonObject } from '../../../engine/parsing/json.js';
import { normalizeDashes } from '../../../engine/parsing/values.js';
import { compact, formatSigned } from '../../../engine/util/text.js';
import { listAt, numberAt, textAt, valueAt } from '../../json.js';
import { type CharacterFormat, type Part, type SheetBuilder, toStatName } from '../draft.js';
import { addDamageTypes, leaveOutConditionImmunities } from './resistances.js';
import { ABILITIES, addDnd5eAttack, type DamageRoll, isMultiattack, parseChallengeRating, SKILLS } from './stats.js';

const LISTS = {
  actions: 'action',
  bonus_actions: 'bonus action',
  reactions: 'reaction',
  legendary_actions: 'legendary action',
  special_abilities: 'trait',
};

const SAVES_FIELD = /^sav(?:es|ing_?throws)$/i;

const RESISTANCES = {
  immune: 'damage_immunities',
  resists: 'damage_resistances',
  vulnerable: 'damage_vulnerabilities',
};

function toDamageRoll(entry: unknown): DamageRoll {
  const [dice, bonus] = [textAt(entry, 'damage_dice').replace(/\s/g, ''), numberAt(entry, 'damage_bonus')];
  return {
    dice: /^0d/.test(dice) ? bonus?.toString() : dice && `${dice}${bonus ? formatSigned(bonus) : ''}`,
    type: textAt(entry, 'damage_type.name', 'damage_type.index', 'damage_type').toLowerCase(),
  };
}

const getActionText = (action: unknown) => normalizeDashes(textAt(action, 'desc', 'description', 'text'));

const describeRoll = ({ dice, type }: DamageRoll) => `${dice} ${type}`;

/** Matches damage in an action's text, such as "5 (1d6 + 2) slashing damage", with the word before it and any condition. */
const DAMAGE_IN_TEXT =
  /(\S{0,9}) \+?(\d+)(?: \(([\dd +-]+)\))? (\w+)(?: damage|(?= plus \d))(?=(,? (?:if|when|while|against|to|on a)\b)?)/g;

/** Returns the damage that every hit deals, and descriptions of the damage that only some do. */
function readDamage(action: unknown): { damage: DamageRoll[]; extras: string[] } {
  const text = getActionText(action);
  const [damage, extras]: [DamageRoll[], string[]] = [[], []];
  const inText = Array.from(
    text.matchAll(DAMAGE_IN_TEXT),
    ([, before = '', average, dice = average, type = '', condition], index) => ({
      isCertain: before.includes('Hit:') || (index > 0 && before.includes('plus') && !condition),
      roll: { dice: dice?.replace(/ /g, ''), type: type.toLowerCase() },
    }),
  );
  // The text says which damage needs a failed save or two hands, and the `damage` list often does not.
  if (inText[0]?.isCertain) {
    const end = inText.findIndex(({ isCertain }) => !isCertain);
    for (const [index, { roll }] of inText.entries())
      if (end < 0 || index < end) damage.push(roll);
      else extras.push(`in some cases ${describeRoll(roll)}`);
    return { damage, extras };
  }
  if (!valueAt(action, 'damage')) return { damage: [toDamageRoll(action)], extras };
  for (const entry of listAt(action, 'damage')) {
    const options = valueAt(entry, 'from.options') ? listAt(entry, 'from.options') : listAt(entry, 'from');
    const [first = toDamageRoll(entry), ...others] = options.map(toDamageRoll);
    if (valueAt(entry, 'dc')) others.push(first);
    else damage.push(first);
    extras.push(...others.map((roll) => `in some cases ${describeRoll(roll)}`));
  }
  return { damage, extras };
}

/** Matches a clause after the damage, such as one that knocks the target prone. */
const FURTHER_EFFECT = /\bdamage(?:\.|,? and) +(?!\d)\w/;

function readAttacks(monster: unknown, sheet: SheetBuilder): void {
  for (const action of listAt(monster, 'actions')) {
    const text = getActionText(action);
    const [, stated] = /Attack(?: Roll)?[:.]\W{0,3}?([+-]\d+)/.exec(text) ?? /([+-]? ?\d+) to hit/.exec(text) ?? [];
    // Earlier layouts give every action an `attack_bonus`, which is 0 for those that are not attacks.
    const bonus = stated ? Number(stated.replace(' ', '')) : numberAt(action, 'attack_bonus') || undefined;
    if (bonus === undefined && !/\bto hit\b|Attack:/.test(text)) continue;
    const { damage, extras } = readDamage(action);
    const difficulty = /\bDC \d+/.exec(text)?.[0];
    if (difficulty) extras.push(`an effect with ${difficulty}`);
    const read = [...damage.map(({ dice }) => dice), ...extras].join();
    for (const dice of new Set(text.match(/\b\d+d\d+/g))) if (!read.includes(dice)) extras.push(`another ${dice}`);
    if (extras.length === 0 && FURTHER_EFFECT.test(text)) extras.push('a further effect');
    addDnd5eAttack(sheet, { name: textAt(action, 'name'), bonus, damage, extras, priority: 0 });
    sheet.use(action);
  }
}

/** Sets the usual armour class, and reports those that need a spell or a condition. */
function readArmourClass(monster: unknown, sheet: SheetBuilder): void {
  const all = listAt(monster, 'armor_class');
  const usual = all.find((entry) => textAt(entry, 'type') === 'armor') ?? all[0];
  sheet.set('ac', /^\d+/.exec(textAt(monster, 'armor_class'))?.[0] ?? numberAt(usual, 'value'));
  for (const entry of all.filter((each) => each !== usual)) {
    const cause = textAt(entry, 'spell.name', 'condition.name', 'desc', 'type');
    sheet.leaveOut('other armour class', `${textAt(entry, 'value')}, ${cause}`, undefined, 'other armour classes');
  }
}

/** Lists bonuses such as `Stealth +4`, from a line of a stat block, a map from names to bonuses, or a list of either. */
function listBonuses(value: unknown): string[] {
  return [value].flat().flatMap((each) => {
    if (typeof each === 'string') return compact(each.split(/[,;]/).map((part) => part.trim()));
    const name = textAt(each, 'name');
    if (name) return `${name} ${textAt(each, 'value', 'bonus', 'modifier')}`;
    return Object.entries(each ?? {}).flatMap(([key, bonus]) => (bonus === null ? [] : `${key} ${bonus}`));
  });
}

/**
 * Sets the monster's skill and saving throw bonuses, from its `proficiencies` list or from the fields of older layouts.
 */
function readProficiencies(monster: JsonObject, sheet: SheetBuilder): void {
  for (const entry of listAt(monster, 'proficiencies')) {
    const [, kind, name] = /^(Skill|Saving Throw): (.+)/.exec(textAt(entry, 'proficiency.name', 'name')) ?? [];
    if (!name || numberAt(entry, 'value') === undefined) continue;
    sheet.set(kind === 'Skill' ? name : `${name} save`, numberAt(entry, 'value'));
    sheet.use(entry);
  }
  for (const [stat, ability] of Object.entries(ABILITIES))
    sheet.set(`${stat} save`, numberAt(monster, `${ability}_save`));
  for (const [key, value] of Object.entries(monster)) {
    if (Object.values(SKILLS).some(([skill]) => toStatName(skill) === toStatName(key)))
      sheet.set(key, numberAt(monster, key));
    const isSave = SAVES_FIELD.test(key);
    if (!isSave && key !== 'skills') continue;
    for (const entry of listBonuses(value)) {
      const [, name = '', bonus] = /^(\D+?)[ :]*([+-]?\d+)$/.exec(normalizeDashes(entry)) ?? [];
      if (bonus) sheet.set(isSave ? `${name.slice(0, 3)} save` : name, Number(bonus));
      else sheet.leaveOut(isSave ? 'save' : 'skill', entry, 'without a bonus that wyrd can read');
    }
  }
}

/** Matches the names of fields that bear on a fight. */
const FIGHT_FIELD = /attack|action|trait|feature|abilit|resist|immun|vulner|spell|weapon|initiative|skill|sav[ei]/i;

/** Reports the fields that bear on a fight and are not read. Other tools copy this format, and add their own. */
function leaveOutOtherFields(monster: JsonObject, sheet: SheetBuilder): void {
  const known = [...Object.values(RESISTANCES), 'condition_immunities', 'skills'];
  for (const key of Object.keys(monster).filter((each) => FIGHT_FIELD.test(each) && !known.includes(each))) {
    const isRead = SAVES_FIELD.test(key) || /_save$/.test(key) || (key in LISTS && Array.isArray(monster[key]));
    if (!isRead && (textAt(monster, key) || listAt(monster, key).length > 0))
      sheet.leaveOut('field', key, 'that wyrd does not know');
  }
}

/** Lists the entries of a stat block's `lists`, which map each field to the kind of thing that it holds. */
export const listStatBlockParts = (monster: JsonObject, lists: Readonly<Record<string, string>>): Part[] =>
  Object.entries(lists).flatMap(([list, kind]) =>
    listAt(monster, list).map((source) => ({
      source,
      kind: isMultiattack(textAt(source, 'name')) ? 'Multiattack' : kind,
    })),
  );

export const SRD_MONSTER: CharacterFormat = {
  recognises: (monster) =>
    'armor_class' in monster &&
    numberAt(monster, 'hit_points') !== undefined &&
    Object.values(ABILITIES).filter((key) => numberAt(monster, key) === undefined).length < 2,
  namePath: 'name',
  essentials: ['hp', 'ac', ...Object.keys(ABILITIES)],
  listParts: (monster) => listStatBlockParts(monster, { ...LISTS, proficiencies: 'skill' }),
  read(monster, sheet) {
    sheet.set('hp', numberAt(monster, 'hit_points'));
    readArmourClass(monster, sheet);
    for (const [stat, ability] of Object.entries(ABILITIES)) sheet.set(stat, numberAt(monster, ability));
    sheet.set('cr', parseChallengeRating(textAt(monster, 'challenge_rating')));
    readProficiencies(monster, sheet);
    for (const [stat, key] of Object.entries(RESISTANCES)) {
      const entries = listAt(monster, key).map((entry) => textAt(entry, 'name') || entry);
      if (key in monster) addDamageTypes(sheet, stat, [textAt(monster, key) || entries.join(';')]);
    }
    const conditions = textAt(monster, 'condition_immunities').split(',').filter(Boolean);
    leaveOutConditionImmunities(sheet, [...conditions, ...listAt(monster, 'condition_immunities')]);
    readAttacks(monster, sheet);
    leaveOutOtherFields(monster, sheet);
  },
};
