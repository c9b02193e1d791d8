// Imports a monster from 5e-bits/5e-database, in its present layout or an earlier one.

import type { JsonObject } from '../../../engine/parsing/json.js';
import { formatSigned } from '../../../engine/util/text.js';
import { listAt, numberAt, textAt, valueAt } from '../../json.js';
import { type CharacterFormat, type Part, type SheetBuilder, toStatName } from '../draft.js';
import { listExtras, parseAttackText } from './attack-text.js';
import { addDnd5eAttack, asActionOfKind, type DamageRoll, describeRoll, describeUnreadAction } from './attacks.js';
import { readBonuses } from './bonuses.js';
import { addDamageTypes, leaveOutConditionImmunities } from './resistances.js';
import { ABILITIES, parseChallengeRating, SKILLS } from './stats.js';

const ACTION_LISTS = {
  actions: 'action',
  bonus_actions: 'bonus action',
  reactions: 'reaction',
  legendary_actions: 'legendary action',
};
const LISTS = { ...ACTION_LISTS, special_abilities: 'trait' };

const SAVES_FIELD = /^sav(?:es|ing_?throws)$/i;

const SKILL_STATS = new Set(Object.values(SKILLS).map(([skill]) => toStatName(skill)));

const RESISTANCES = {
  immune: 'damage_immunities',
  resists: 'damage_resistances',
  vulnerable: 'damage_vulnerabilities',
};

function toDamageRoll(entry: unknown): DamageRoll {
  const [dice, bonus] = [textAt(entry, 'damage_dice').replace(/\s/g, ''), numberAt(entry, 'damage_bonus')];
  return {
    dice: /^0d/.test(dice) ? bonus?.toString() : dice && `${dice}${bonus ? formatSigned(bonus) : ''}`,
    type: textAt(entry, 'damage_type.index', 'damage_type.name', 'damage_type').toLowerCase(),
  };
}

const getActionText = (action: unknown) => textAt(action, 'desc', 'description', 'text');

/** Returns the damage in an action's fields: what every hit deals, and what needs a choice or a failed save. */
function readDamageFields(action: unknown): { damage: DamageRoll[]; conditional: DamageRoll[] } {
  if (!valueAt(action, 'damage')) return { damage: [toDamageRoll(action)], conditional: [] };
  const [damage, conditional]: [DamageRoll[], DamageRoll[]] = [[], []];
  for (const entry of listAt(action, 'damage')) {
    const options = valueAt(entry, 'from.options') ? listAt(entry, 'from.options') : listAt(entry, 'from');
    const [first = toDamageRoll(entry), ...others] = options.map(toDamageRoll);
    (valueAt(entry, 'dc') ? conditional : damage).push(first);
    conditional.push(...others);
  }
  return { damage, conditional };
}

function readAttacks(actions: readonly unknown[], kind: string, sheet: SheetBuilder): void {
  for (const action of actions) {
    const text = parseAttackText(getActionText(action));
    // Earlier layouts give every action an `attack_bonus`, which is 0 for those that are not attacks.
    const bonus = text.bonus ?? (numberAt(action, 'attack_bonus') || undefined);
    if (bonus === undefined && !(text.isAttack && kind === 'action')) continue;
    // The text says which damage needs a failed save or two hands, and the fields often do not.
    const stored = readDamageFields(action);
    const [first] = text.damage;
    // Text with no known type is in another language. The fields then say more, unless they disagree with it.
    const fields =
      !first || (!first.type && stored.damage.some(({ dice }) => dice === first.dice)) ? stored : undefined;
    const { damage: rolls = text.damage, conditional = [] } = fields ?? {};
    // The fields may give as a hit's damage what the text makes depend on a save, or on a later turn.
    const delayed = first ? undefined : text.otherRolls.find(({ dice }) => dice === rolls[0]?.dice);
    const damage = rolls.map((roll) => (delayed && !roll.type ? { ...roll, type: delayed.type } : roll));
    const known = [
      ...(delayed ? [`the condition on its ${describeRoll(delayed)}, which every hit now deals`] : []),
      ...conditional.map((roll) => `in some cases ${describeRoll(roll)}`),
    ];
    const extras = listExtras(text, known, fields && [...damage, ...conditional]);
    addDnd5eAttack(
      sheet,
      asActionOfKind({ name: textAt(action, 'name'), bonus, damage, extras, target: text.target }, kind),
    );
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

/**
 * Sets the monster's skill and saving throw bonuses, from its `proficiencies` list or from the fields of older layouts.
 */
function readProficiencies(monster: JsonObject, sheet: SheetBuilder): void {
  for (const entry of listAt(monster, 'proficiencies')) {
    // A translation changes `name`, and keeps `index`.
    const label = textAt(entry, 'proficiency.index', 'index', 'proficiency.name', 'name');
    const [, skill, name] = /^(?:(skill)|saving.throw)(?:: |-)(.+)/i.exec(label) ?? [];
    if (!name || numberAt(entry, 'value') === undefined) continue;
    sheet.set(skill ? name : `${name} save`, numberAt(entry, 'value'));
    sheet.use(entry);
  }
  for (const [stat, ability] of Object.entries(ABILITIES))
    sheet.set(`${stat} save`, numberAt(monster, `${ability}_save`));
  for (const [key, value] of Object.entries(monster)) {
    if (SKILL_STATS.has(toStatName(key))) sheet.set(key, numberAt(monster, key));
    if (SAVES_FIELD.test(key)) readBonuses(sheet, 'save', value);
    if (key === 'skills') readBonuses(sheet, 'skill', value);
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
export const listStatBlockParts = (
  monster: JsonObject,
  lists: Readonly<Record<string, string>>,
  convert = (entry: unknown) => entry,
): Part[] =>
  Object.entries(lists).flatMap(([list, kind]) =>
    listAt(monster, list).map((source) => {
      const entry = convert(source);
      const { reason } = parseAttackText(getActionText(entry));
      return { source, ...describeUnreadAction(kind, textAt(entry, 'name'), reason) };
    }),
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
      const entries = listAt(monster, key).map((entry) => textAt(entry, 'index', 'name') || entry);
      if (key in monster) addDamageTypes(sheet, stat, [textAt(monster, key) || entries.join(';')]);
    }
    const conditions = textAt(monster, 'condition_immunities').split(',').filter(Boolean);
    leaveOutConditionImmunities(sheet, [...conditions, ...listAt(monster, 'condition_immunities')]);
    for (const [list, kind] of Object.entries(ACTION_LISTS)) readAttacks(listAt(monster, list), kind, sheet);
    leaveOutOtherFields(monster, sheet);
  },
};
