// Reads attacks from Foundry VTT's dnd5e system. From version 4 an attack is an activity of an item, and before that it is
// the item itself.

import { formatSigned } from '../../../engine/util/text.js';
import { listAt, numberAt, textAt, valueAt } from '../../json.js';
import { stripHtml } from '../../tables/markup/html.js';
import type { SheetBuilder } from '../draft.js';
import { getSystemData } from '../foundry.js';
import { addDnd5eAttack, type DamageRoll, isMultiattack } from './attacks.js';
import { type Dnd5eActor, getMagicalBonus, hasProperty } from './foundry-actor.js';
import { ABILITIES } from './stats.js';

/** An attack in either layout, with its formulas not yet worked out. */
interface StoredAttack {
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
  readonly extras: readonly string[];
}

const getWeaponType = (data: unknown) => textAt(data, 'type.value', 'weaponType');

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
  if (!/^[mr][sw]ak$/.test(actionType)) return undefined;
  const parts = listAt(data, 'damage.parts').filter((part) => Array.isArray(part));
  return {
    actionType,
    ability: textAt(data, 'ability'),
    usualAbilities: listUsualAbilities(actor, data, actionType),
    bonus: textAt(data, 'attack.bonus', 'attackBonus'),
    isFlat: valueAt(data, 'attack.flat') === true,
    critOn: numberAt(data, 'critical.threshold'),
    damage: parts.map(([dice, type]) => ({ dice: String(dice ?? ''), type: String(type ?? '') })),
    extras: [
      textAt(data, 'damage.versatile') && 'its versatile damage',
      textAt(data, 'formula') && 'its other formula',
      textAt(data, 'save.ability') && 'a saving throw',
      textAt(data, 'critical.damage') && 'its extra critical damage',
    ],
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
  const kind = type === 'save' ? 'a saving throw' : `another ${type === 'attack' ? type : 'use'}`;
  return type && (textAt(activity, 'name') || kind);
}

/**
 * Reads an item's first attack activity, and lists its other activities in `extras`. Returns undefined if it has none.
 */
function readActivityAttack(actor: Dnd5eActor, data: unknown): StoredAttack | undefined {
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
  // The system adds the modifier to a weapon's own damage, unless that is a fixed number.
  const addsModifier = /\bd\d|\dd\d/.test(dice) && !dice.includes('@mod') && !(isSpell && isNatural);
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
      ...(hasBase ? [{ dice: addsModifier ? `${dice}+@mod` : dice, type }] : []),
      ...listAt(activity, 'damage.parts').map(readDamagePart),
    ],
    extras: [
      hasProperty(data, 'ver') ? 'its versatile damage' : '',
      textAt(activity, 'damage.critical.bonus') && 'its extra critical damage',
      listAt(actor.system, 'traits.weaponProf.mastery.value').includes(textAt(data, 'type.baseItem'))
        ? `its mastery, ${textAt(data, 'mastery')}`
        : '',
      ...activities.filter((each) => each !== activity).map(describeActivity),
    ],
  };
}

/** Returns how many times the proficiency bonus is added. Where the item does not say, the actor's training decides. */
function getProficiencyFactor(actor: Dnd5eActor, item: unknown): number {
  const data = getSystemData(item);
  const stated = valueAt(data, 'proficient');
  if (typeof stated === 'boolean' || typeof stated === 'number') return Number(stated);
  if (actor.isNpc || textAt(item, 'type') !== 'weapon' || getWeaponType(data) === 'natural') return 1;
  const trained = listAt(actor.system, 'traits.weaponProf.value');
  const keys = [getWeaponType(data).slice(0, 3), textAt(data, 'type.baseItem', 'baseItem')];
  return Number(keys.some((key) => trained.includes(key)));
}

/**
 * Adds up the numbers at the end of some dice, so that `1d8+3+1` becomes `1d8+4`. A total without dice is at least 0,
 * and any other formula is returned unchanged.
 */
function tidyDice(actor: Dnd5eActor, formula: string | undefined): string | undefined {
  const [, dice = '', numbers = ''] = /^(\d*d\d+|)((?:[+-]?\d+)(?:[+-]\d+)*)?$/.exec(formula ?? '?') ?? [];
  const total = numbers ? actor.sum([numbers]) : undefined;
  if (total === undefined) return formula;
  return dice ? `${dice}${total ? formatSigned(total) : ''}` : String(Math.max(0, total));
}

/**
 * Whether a stat block gives some dice in any other way than "plus 9 (2d8) fire damage" with no condition. Converters
 * store all of its dice among the parts that every hit deals.
 */
function isConditionalDamage(data: unknown, { dice = '' }: DamageRoll): boolean {
  const [die] = /\d+d\d+/.exec(dice) ?? [];
  if (!die) return false;
  const text = stripHtml(textAt(data, 'description.value'));
  const mention = String.raw`\((?:\[\[/\w+ )?${die}\b[^()]{0,30}\)`;
  const condition = String.raw` \w+ damage,? (?:if|when|against|on a fail|at the)`;
  const isPlain = new RegExp(String.raw`\b(?:plus|and) \d+ ${mention}(?!${condition})`).test(text);
  // The first roll may have the same dice, so one mention besides it is needed.
  const afterFirst = text.replace(/Hit:[^.]{0,40}?\)/, '');
  return !isPlain && new RegExp(String.raw`\d+ ${mention}`).test(afterFirst);
}

/** Computes an attack's bonus and damage from the actor and the item, and adds it to the sheet as a weapon. */
function addAttack(actor: Dnd5eActor, item: unknown, attack: StoredAttack, sheet: SheetBuilder): void {
  const data = getSystemData(item);
  const abilities = Object.hasOwn(ABILITIES, attack.ability) ? [attack.ability] : attack.usualAbilities;
  const mod = attack.ability === 'none' ? 0 : Math.max(...abilities.map((ability) => actor.modifier(ability)));
  const magic = getMagicalBonus(data, 'magicalBonus');
  const general = (field: string) => actor.text(`bonuses.${attack.actionType}.${field}`);
  const proficiency = Math.floor(actor.proficiency * getProficiencyFactor(actor, item));
  const added = attack.isFlat ? [] : [mod, proficiency, magic, general('attack')];
  const rolls = attack.damage.filter(({ dice }) => dice);
  const conditional = rolls.slice(1).filter((roll) => isConditionalDamage(data, roll));
  const damage = rolls
    .filter((roll) => !conditional.includes(roll))
    .map(({ dice = '', type }, index) => ({
      dice: tidyDice(actor, actor.expand(index === 0 ? [dice, magic, general('damage')] : [dice], { mod })),
      type,
    }));
  const critOn = Math.min(attack.critOn ?? 20, numberAt(actor.document, 'flags.dnd5e.weaponCriticalThreshold') ?? 20);
  const isStowed = valueAt(data, 'equipped') === false;
  const [name, bonus] = [textAt(item, 'name'), actor.sum([attack.bonus, ...added], { mod })];
  const [, stated] = /Attack(?: Roll)?: ?([+-]\d+)/.exec(stripHtml(textAt(data, 'description.value'))) ?? [];
  if (stated && bonus !== undefined && Number(stated) !== bonus)
    sheet.leaveOut(
      'description',
      `${name}: ${stated} to hit, not ${bonus}`,
      "that differs from the attack's own figures",
    );
  addDnd5eAttack(sheet, {
    name,
    bonus,
    damage,
    extras: [...conditional.map(({ dice, type }) => `in some cases ${dice} ${type}`), ...attack.extras.filter(Boolean)],
    critOn: critOn < 20 ? critOn : undefined,
    priority: (isStowed ? 0 : 2) + Number(/d\d/.test(damage[0]?.dice ?? '')),
  });
}

/** Adds each weapon, and each feature that makes an attack roll, as an item. */
export function readAttacks(actor: Dnd5eActor, sheet: SheetBuilder): void {
  for (const item of listAt(actor.document, 'items')) {
    if (!['weapon', 'feat'].includes(textAt(item, 'type')) || isMultiattack(textAt(item, 'name'))) continue;
    const attack = readActivityAttack(actor, getSystemData(item)) ?? readItemAttack(actor, getSystemData(item));
    if (!attack) continue;
    addAttack(actor, item, attack, sheet);
    sheet.use(item);
  }
}
