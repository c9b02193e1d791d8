// Reads the fields of an attack in Foundry VTT's dnd5e system. From version 4 an attack is an activity of an item, and
// before that it is the item itself.

import { compact } from '../../../../engine/util/text.js';
import { listAt, numberAt, textAt, valueAt } from '../../../json.js';
import { getSystemData } from '../../foundry.js';
import { SAVING_THROW } from '../attack-text.js';
import type { DamageRoll } from '../attacks.js';
import type { Dnd5eActor } from './actor.js';
import { hasProperty } from './effects.js';

/** An attack in either layout, with its formulas not yet worked out. */
export interface StoredAttack {
  /** `mwak`, `rwak`, `msak` or `rsak`: a melee or ranged attack with a weapon or a spell. */
  readonly actionType: string;
  readonly ability: string;
  /** The abilities of which the best is used if `ability` is empty. */
  readonly usualAbilities: readonly string[];
  readonly bonus: string;
  /** The bonus is the whole modifier, and nothing is added to it. */
  readonly isFlat: boolean;
  readonly critOn: number | undefined;
  readonly damage: readonly DamageRoll[];
  /** Formulas that only some hits use, by what the report calls them. A formula may be empty. */
  readonly otherFormulas: Readonly<Record<string, string>>;
  readonly extras: readonly string[];
  /** What it takes to make the attack, such as `action` or `reaction`. */
  readonly activation: string;
}

const ATTACK_TYPE = /^[mr][sw]ak$/;

export const getWeaponType = (data: unknown): string => textAt(data, 'type.value', 'weaponType');

/**
 * Returns the abilities that an attack can use by default: the spellcasting ability for a spell, Strength and Dexterity
 * for a finesse weapon, Dexterity for a ranged one, or else Strength.
 */
function listUsualAbilities(actor: Dnd5eActor, data: unknown, actionType: string): string[] {
  if (actionType.endsWith('sak')) return [textAt(actor.system, 'attributes.spellcasting') || 'int'];
  if (hasProperty(data, 'fin')) return ['str', 'dex'];
  const kind = /^(?:simple|martial)([MR])$/.exec(getWeaponType(data))?.[1];
  // In the versions that have `weaponType`, up to 2, a melee weapon's ranged attack uses Dexterity.
  const reach = kind === 'M' && textAt(data, 'weaponType') ? actionType[0] : (kind ?? actionType[0]);
  return [reach?.toLowerCase() === 'r' ? 'dex' : 'str'];
}

/**
 * Reads an attack stored on the item itself, as before version 4. Returns undefined if the item makes no attack roll.
 */
function readItemAttack(actor: Dnd5eActor, data: unknown): StoredAttack | undefined {
  const actionType = textAt(data, 'actionType');
  if (!ATTACK_TYPE.test(actionType)) return undefined;
  const parts = listAt(data, 'damage.parts').filter((part) => Array.isArray(part));
  return {
    actionType,
    ability: textAt(data, 'ability'),
    usualAbilities: listUsualAbilities(actor, data, actionType),
    bonus: textAt(data, 'attack.bonus', 'attackBonus'),
    isFlat: valueAt(data, 'attack.flat') === true,
    critOn: numberAt(data, 'critical.threshold'),
    damage: parts.map(([dice, type]) => ({ dice: String(dice ?? ''), type: String(type ?? '') })),
    otherFormulas: {
      'versatile damage': textAt(data, 'damage.versatile'),
      'other formula': textAt(data, 'formula'),
      'extra critical damage': textAt(data, 'critical.damage'),
    },
    extras: textAt(data, 'save.ability') ? [SAVING_THROW] : [],
    activation: textAt(data, 'activation.type'),
  };
}

function readDamagePart(part: unknown): DamageRoll {
  const sides = numberAt(part, 'denomination');
  const plain = [sides ? `${numberAt(part, 'number') ?? 1}d${sides}` : '', textAt(part, 'bonus')];
  return {
    dice: valueAt(part, 'custom.enabled') ? textAt(part, 'custom.formula') : plain.filter(Boolean).join('+'),
    type: listAt(part, 'types').join(' or '),
  };
}

/** Returns an activity's name, or else says what kind it is. Empty for one without a type, which Foundry discards. */
function describeActivity(activity: unknown): string {
  const type = textAt(activity, 'type');
  const kind = type === 'save' ? SAVING_THROW : `another ${type === 'attack' ? type : 'use'}`;
  return type && (textAt(activity, 'name') || kind);
}

/** Returns a weapon's dice in two hands. Unless they are given, they are its usual dice, one size larger. */
function readVersatileDice(data: unknown): string | undefined {
  const [base, part] = [valueAt(data, 'damage.base'), valueAt(data, 'damage.versatile')];
  const sides = numberAt(base, 'denomination');
  const denomination = numberAt(part, 'denomination') || (sides && (sides < 12 ? sides + 2 : 20));
  const number = numberAt(part, 'number') || numberAt(base, 'number');
  return readDamagePart({ ...Object(part), number, denomination }).dice;
}

/** Describes the effects of an item that one of its activities applies. */
function listLinkedEffects(item: unknown, activity: unknown): string[] {
  const ids = new Set(listAt(activity, 'effects').map((link) => textAt(link, '_id')));
  return listAt(item, 'effects')
    .filter((effect) => ids.has(textAt(effect, '_id')))
    .map((effect) => `an effect (${listAt(effect, 'statuses').join(', ') || textAt(effect, 'name')})`);
}

/**
 * Reads an item's first attack activity, and lists its other activities in `extras`. Returns undefined if it has none.
 */
function readActivityAttack(actor: Dnd5eActor, item: unknown): StoredAttack | undefined {
  const data = getSystemData(item);
  const activities = listAt(data, 'activities').toSorted(
    (a, b) => (numberAt(a, 'sort') ?? 0) - (numberAt(b, 'sort') ?? 0),
  );
  const activity = activities.find((each) => textAt(each, 'type') === 'attack');
  if (!activity) return undefined;
  const reach = textAt(activity, 'attack.type.value') || (getWeaponType(data).endsWith('R') ? 'ranged' : 'melee');
  const isSpell = textAt(activity, 'attack.type.classification') === 'spell';
  const isNatural = getWeaponType(data) === 'natural';
  const actionType = `${reach[0]}${isSpell ? 's' : 'w'}ak`;
  const { dice = '', type } = readDamagePart(valueAt(data, 'damage.base'));
  // The system adds the modifier to a weapon's own damage, unless that is a fixed number. A class's scale is a die.
  const addModifier = (formula = '') =>
    /\bd\d|\dd\d|@scale\./.test(formula) && !formula.includes('@mod') && !(isSpell && isNatural)
      ? `${formula}+@mod`
      : formula;
  const hasBase = dice !== '' && valueAt(activity, 'damage.includeBase') !== false;
  const ability = textAt(activity, 'attack.ability');
  return {
    actionType,
    ability: ability === 'spellcasting' ? textAt(actor.system, 'attributes.spellcasting') : ability,
    usualAbilities: isNatural && !isSpell ? ['str', 'dex'] : listUsualAbilities(actor, data, actionType),
    bonus: textAt(activity, 'attack.bonus'),
    isFlat: valueAt(activity, 'attack.flat') === true,
    critOn: numberAt(activity, 'attack.critical.threshold'),
    damage: [
      ...(hasBase ? [{ dice: addModifier(dice), type }] : []),
      ...listAt(activity, 'damage.parts').map(readDamagePart),
    ],
    otherFormulas: {
      'versatile damage': hasProperty(data, 'ver') ? addModifier(readVersatileDice(data)) : '',
      'extra critical damage': textAt(activity, 'damage.critical.bonus'),
    },
    extras: compact([
      ...listLinkedEffects(item, activity),
      listAt(actor.system, 'traits.weaponProf.mastery.value').includes(textAt(data, 'type.baseItem'))
        ? `its mastery, ${textAt(data, 'mastery')}`
        : '',
      ...activities.filter((each) => each !== activity).map(describeActivity),
    ]),
    activation: textAt(activity, 'activation.type'),
  };
}

/** Returns an item's attack in either layout, or undefined if it makes no attack roll. */
export const readStoredAttack = (actor: Dnd5eActor, item: unknown): StoredAttack | undefined =>
  readActivityAttack(actor, item) ?? readItemAttack(actor, getSystemData(item));

/**
 * Lists the parts of an item's damage in its activities of some type, and in its own fields if they are of that type.
 */
function listDamageParts(data: unknown, type: string, isOwnType: boolean): unknown[] {
  const activities = listAt(data, 'activities').filter((activity) => textAt(activity, 'type') === type);
  return [...activities, isOwnType && data].flatMap((each) => listAt(each, 'damage.parts'));
}

export const storesSaveDamage = (data: unknown): boolean =>
  listDamageParts(data, 'save', textAt(data, 'save.ability') !== '').length > 0;

/** Whether an item other than ammunition makes an attack that rolls dice for damage. A torch deals a fixed amount. */
export const storesAttackDice = (data: unknown): boolean =>
  textAt(data, 'type.value', 'consumableType') !== 'ammo' &&
  listDamageParts(data, 'attack', ATTACK_TYPE.test(textAt(data, 'actionType'))).some((part) =>
    /d\d/.test(String(Array.isArray(part) ? part[0] : readDamagePart(part).dice)),
  );
