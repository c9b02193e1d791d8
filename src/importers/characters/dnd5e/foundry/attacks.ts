// Works out the attacks of an actor in Foundry VTT's dnd5e system, and checks them against their descriptions.

import { compact, formatSigned } from '../../../../engine/util/text.js';
import { listAt, numberAt, textAt, valueAt } from '../../../json.js';
import type { Part, SheetBuilder } from '../../draft.js';
import { getSystemData } from '../../foundry.js';
import { type AttackText, listExtras, matchDiceOf, WITH_ATTACK_ROLL, WITH_SAVE_DAMAGE } from '../attack-text.js';
import {
  addDnd5eAttack,
  type DamageRoll,
  type Dnd5eAttack,
  describeRoll,
  describeUnreadAction,
  getAverage,
  isMultiattack,
  simplifyDice,
} from '../attacks.js';
import { ABILITIES, DND5E_DAMAGE_TYPES, quoteClause } from '../stats.js';
import type { Dnd5eActor } from './actor.js';
import { parseDescription } from './description.js';
import { getMagicalBonus } from './effects.js';
import {
  getWeaponType,
  readStoredAttack,
  type StoredAttack,
  storesAttackDice,
  storesSaveDamage,
} from './stored-attack.js';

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
 * Splits the stored damage into what every hit deals, and what the description gives only with a condition. Converters
 * store all of a stat block's dice among the parts that every hit deals.
 */
function splitConditionalDamage(stored: readonly DamageRoll[], text: AttackText) {
  const [isOther, isAdded] = [matchDiceOf(text.otherRolls), matchDiceOf(text.damage.slice(1))];
  const isConditional = (roll: DamageRoll, index: number) => index > 0 && isOther(roll) && !isAdded(roll);
  return {
    certain: stored.filter((roll, index) => !isConditional(roll, index)),
    conditional: stored.filter(isConditional),
  };
}

/** Reports a bonus or damage that an attack's description gives differently from its fields. */
function reportDifferences(sheet: SheetBuilder, { name, bonus, damage }: Dnd5eAttack, text: AttackText): void {
  const sum = (rolls: readonly DamageRoll[]) => simplifyDice(rolls.map(({ dice }) => dice).join('+'));
  const [stated, stored] = [text.damage[0]?.dice, damage[0]?.dice];
  const differences = compact([
    text.bonus !== undefined &&
      bonus !== undefined &&
      text.bonus !== bonus &&
      `${formatSigned(text.bonus)} to hit, not ${bonus}`,
    stated && stored && stated !== stored && sum(text.damage) !== sum(damage) && `${stated} damage, not ${stored}`,
  ]);
  if (!text.isAttack || differences.length === 0) return;
  sheet.leftOut.push({
    kind: 'description',
    reason: "with figures other than the attack's own",
    name: quoteClause(`${name}: ${differences.join(', and ')}`),
    isMajor: true,
  });
}

/**
 * Ranks an attack for wielding. Each test outweighs all those after it. A tie goes to a monster's first attack, and to
 * a character's most damaging one.
 */
function rankAttack(
  actor: Dnd5eActor,
  item: unknown,
  activation: string,
  damage: readonly DamageRoll[],
  bonus = 0,
): number {
  const tests = [
    !/^(?:reaction|legendary|mythic|lair)/.test(activation),
    valueAt(getSystemData(item), 'equipped') !== false,
    /d\d/.test(damage[0]?.dice ?? ''),
    // A monster's main attack is often a feature.
    actor.isNpc || textAt(item, 'type') === 'weapon',
  ];
  // A bonus of 0 hits a usual armour class on about 7 faces of the die.
  const expected = actor.isNpc ? 0 : Math.max(0, (7 + bonus) * getAverage(damage[0]?.dice ?? '') || 0);
  return tests.reduce((rank, isMet) => rank * 2 + Number(isMet), 0) + expected / (expected + 1);
}

/** Matches a term that is added with a type of its own, as in `+ 1d8[radiant]`. */
const TYPED_TERM = /\+\s*([\w@.-]{1,60}|\([^()]{1,60}\)(?:d\d+)?)\s*\[(\w{1,20})\]/g;

/** Splits the terms of another type of damage off a roll. */
function splitByType({ dice = '', type }: DamageRoll): DamageRoll[] {
  const others: DamageRoll[] = [];
  const own = dice.replace(TYPED_TERM, (whole, term: string, label: string) => {
    const other = label.toLowerCase();
    if (other === type || !DND5E_DAMAGE_TYPES.includes(other)) return whole;
    others.push({ dice: term, type: other });
    return '';
  });
  return [{ dice: own, type }, ...others];
}

/** Works out an attack's bonus and rolls from the actor and the item. */
function computeFigures(actor: Dnd5eActor, item: unknown, attack: StoredAttack) {
  const abilities = Object.hasOwn(ABILITIES, attack.ability) ? [attack.ability] : attack.usualAbilities;
  const mod = attack.ability === 'none' ? 0 : Math.max(...abilities.map((ability) => actor.modifier(ability)));
  const magic = getMagicalBonus(item, 'magicalBonus');
  const general = (field: string) => actor.text(`bonuses.${attack.actionType}.${field}`);
  const proficiency = Math.floor(actor.proficiency * getProficiencyFactor(actor, item));
  const added = attack.isFlat ? [] : [mod, proficiency, magic, general('attack')];
  const addBonuses = (dice: string, isMain: boolean) =>
    compact(isMain ? [dice, magic, general('damage')] : [dice]).join('+');
  const expand = (dice = '') => {
    const formula = actor.expand([dice], { mod });
    return formula && simplifyDice(formula.replace(/(?<=\d)D(?=\d)/g, 'd'));
  };
  return {
    bonus: actor.sum([attack.bonus, ...added], { mod }),
    rolls: attack.damage
      .filter(({ dice }) => dice)
      .flatMap(({ dice = '', type }, index) => splitByType({ dice: addBonuses(dice, index === 0), type }))
      .map(({ dice, type }) => ({ dice: expand(dice), type })),
    others: Object.entries(attack.otherFormulas)
      .filter(([, formula]) => formula)
      .map(([label, formula]) => ({
        label,
        dice: expand(addBonuses(formula, label === 'versatile damage')),
        type: '',
      })),
  };
}

/** Adds an attack to the sheet as a weapon. The description gives its damage only if its fields have none. */
function addAttack(actor: Dnd5eActor, item: unknown, stored: StoredAttack, sheet: SheetBuilder): void {
  const text = parseDescription(getSystemData(item));
  const { bonus, rolls, others } = computeFigures(actor, item, stored);
  const { certain, conditional } = splitConditionalDamage(rolls, text);
  const damage = rolls.length === 0 && text.isAttack ? text.damage : certain;
  // An attack's first roll is compared by `reportDifferences`.
  const start = text.isAttack ? 1 : 0;
  const isStored = matchDiceOf([...damage.slice(start), ...others]);
  const unstored = text.damage.slice(start).filter((roll) => (roll.dice || text.isAttack) && !isStored(roll));
  const known = [
    ...unstored.map((roll) => `${text.isAttack ? 'plus' : 'another'} ${describeRoll(roll)}`),
    ...conditional.map((roll) => `in some cases ${describeRoll(roll)}`),
    ...others.map(({ label, dice }) => `its ${label}${dice ? `, ${dice}` : ''}`),
    ...stored.extras,
  ];
  const critOn = Math.min(stored.critOn ?? 20, numberAt(actor.document, 'flags.dnd5e.weaponCriticalThreshold') ?? 20);
  const attack = {
    name: textAt(item, 'name'),
    bonus,
    damage,
    extras: listExtras(text, known, [...conditional, ...others]),
    target: text.target,
    critOn: critOn < 20 ? critOn : undefined,
    priority: rankAttack(actor, item, stored.activation, damage, bonus),
  };
  reportDifferences(sheet, attack, text);
  addDnd5eAttack(sheet, attack);
}

/** Adds a monster's attack that has no attack roll in its fields, if its description gives one. Says whether it did. */
function addDescribedAttack(actor: Dnd5eActor, item: unknown, sheet: SheetBuilder): boolean {
  const text = parseDescription(getSystemData(item));
  const { bonus, damage, target } = text;
  const activation = textAt(getSystemData(item), 'activation.type');
  if (!actor.isNpc || !activation || bonus === undefined || damage.length === 0) return false;
  const priority = rankAttack(actor, item, activation, damage);
  addDnd5eAttack(sheet, { name: textAt(item, 'name'), bonus, damage, target, extras: listExtras(text), priority });
  return true;
}

/** Adds each weapon, and each feature that makes an attack roll, as an item. */
export function readAttacks(actor: Dnd5eActor, sheet: SheetBuilder): void {
  for (const item of listAt(actor.document, 'items')) {
    if (!['weapon', 'feat'].includes(textAt(item, 'type')) || isMultiattack(textAt(item, 'name'))) continue;
    const attack = readStoredAttack(actor, item);
    if (attack) addAttack(actor, item, attack, sheet);
    if (attack || addDescribedAttack(actor, item, sheet)) sheet.use(item);
  }
}

/**
 * Returns how to report a part of an actor, naming it if it is a feature such as a breath weapon, or gear that attacks.
 */
export function describeFeature(part: Part): Part {
  const { source, kind } = part;
  const [name, type, data] = [textAt(source, 'name'), textAt(source, 'type'), getSystemData(source)];
  if (type === 'feat' || isMultiattack(name)) {
    const reason = storesSaveDamage(data) ? WITH_SAVE_DAMAGE : parseDescription(data).reason;
    return { source, ...describeUnreadAction(kind, name, reason) };
  }
  // Whether gear adds proficiency depends on the system's version, so its attack is not worked out.
  if (type === 'spell' || !storesAttackDice(data)) return part;
  return { ...part, ...describeUnreadAction(kind, name, WITH_ATTACK_ROLL) };
}
