// Converts GURPS weapons and DR, written as on a printed character sheet, into stats.

import { compact, joinSentences } from '../../../engine/util/text.js';
import type { SheetBuilder } from '../draft.js';
import { type GurpsDamage, isHarmless, parseDamage } from './damage.js';
import { leaveOutWeaponNotes } from './unapplied.js';
import { rankAttack } from './wielding.js';

/** One way to attack with a weapon. The texts are as the rulebook's weapon tables write them. */
export interface GurpsAttack {
  readonly name: string;
  readonly usage: string;
  /** Whether it comes from gear that is not equipped. */
  readonly isStowed: boolean;
  readonly isSpell: boolean;
  readonly isMelee: boolean;
  readonly level: number | undefined;
  readonly damage: string;
  readonly parry: string;
  readonly block: string;
  readonly rateOfFire: string;
  readonly shots: string;
  readonly recoil: string;
  /** The rules of this use that the file gives in words. */
  readonly usageNotes: string;
  /** Notes on the whole weapon, which may be rules or only a description. */
  readonly notes: string;
  /** The enhancements and limitations of the trait that gives it. */
  readonly modifiers: readonly string[];
}

/** The Parry and Block that a stat block gives apart from its weapons. */
type OwnDefences = Partial<Pick<GurpsAttack, 'parry' | 'block'>>;

/** Matches the name of a thrown weapon, for stat blocks that give no Shots. */
const THROWN = /\b(?:thrown|javelin|harpoon|shuriken)\b/i;

/** Returns the positive number that starts a figure such as `9F` or `3x9`. */
const leadingNumber = (text: string) => Number(/^\d+/.exec(text)?.[0]) || undefined;

/** Returns a defence such as `9F`, or the total of one with a Defense Bonus, such as `9F+2`. */
function readDefence(text: string): number | undefined {
  const base = leadingNumber(text);
  return base && base + Number(/^\d+[UF]?([+-]\d+)/.exec(text)?.[1] ?? 0);
}

/** Returns why an attack cannot be an item although it may do harm, or undefined if it can. */
function findObstacle({ level = 0, damage: text }: GurpsAttack, { type, otherType, rest }: GurpsDamage) {
  // As an item, it would take hit points.
  if (otherType === 'fat') return 'with damage to FP, which gurps attack does not deal';
  if ((!type || /^ex\//.test(rest)) && /\/\d* ?points?\b/.test(text)) return 'whose damage depends on the energy spent';
  return level > 0 ? undefined : 'with no skill level';
}

/** Lists the rules of an attack that its item does not hold. */
function listSpecialRules(attack: GurpsAttack, { type, otherType, divisor, rest }: GurpsDamage): string[] {
  return compact([
    !type && (otherType ? `its type of damage, ${otherType}` : 'its type of damage, which was not found'),
    divisor && `armour divisor ${divisor}`,
    /^(?:\d+ ?U|[1-9]\d* ?F)/.test(attack.parry) && `Parry ${attack.parry}`,
    type === 'cor' && 'corrosion of DR',
    rest.replace(/^ex\b ?/, ''),
    /^\d+[x×/!#]/.test(attack.rateOfFire) && `RoF ${attack.rateOfFire}`,
    attack.usageNotes.replace(/\s+/g, ' '),
  ]);
}

/** Adds an attack as an item and reports its special rules, or else reports why the whole attack is left out. */
function addAttack(sheet: SheetBuilder, attack: GurpsAttack, firstUse = attack): void {
  const { level = 0, rateOfFire, shots } = attack;
  const has = (modifier: RegExp) => attack.modifiers.some((name) => modifier.test(name));
  const isThrown = shots ? shots.startsWith('T') : !attack.isMelee && THROWN.test(`${attack.name} ${attack.usage}`);
  const usage = attack.usage || (isThrown ? 'thrown' : '');
  const name = /^natural attacks?$/i.test(attack.name) && usage ? usage : attack.name;
  const damage = parseDamage(attack.damage);
  const { dice, multiplier, type } = damage;
  const [obstacle, withDamage] = [findObstacle(attack, damage), attack.damage ? `${name}: ${attack.damage}` : name];
  if (isHarmless(damage) || has(/^no wounding/i)) {
    sheet.mention('attack', withDamage, 'with no injury');
    return;
  }
  if (obstacle) {
    sheet.leaveOut('attack', withDamage, obstacle);
    return;
  }
  const [, magazine, chamber = 0] = /^(\d+)(?:\+(\d+)(?![\dd]))?/.exec(shots.replace(/,/g, '')) ?? [];
  const isExplosive = /^ex\b/.test(damage.rest) || has(/^explosi(?:on|ve)(?:$| [\d(])/i);
  const capacity = magazine ? Number(magazine) + Number(chamber) : undefined;
  const isAdded = sheet.addWeapon({
    name,
    usage: usage || (type === parseDamage(firstUse.damage).type ? '' : type),
    damage: multiplier === 1 || !dice ? dice : `(${dice})*${multiplier}`,
    writtenDamage: attack.damage,
    stats: {
      skill: level,
      type,
      melee: Number(attack.isMelee),
      parry: readDefence(attack.parry),
      shots: leadingNumber(rateOfFire),
      recoil: leadingNumber(attack.recoil),
      // An explosion reaches two yards for each die of its damage.
      blast: isExplosive ? 2 * (leadingNumber(dice) ?? 1) * multiplier : undefined,
      thrown: isThrown ? 1 : undefined,
    },
    ammo: { full: capacity },
    priority: rankAttack({
      name,
      level,
      dice,
      multiplier,
      type,
      isPreferred: !attack.isStowed && !attack.isSpell && !isThrown && !isExplosive && !has(/^aura\b/i),
      reloadsEachShot: capacity === 1,
      shots: Math.min(leadingNumber(rateOfFire) ?? 1, capacity || Number.POSITIVE_INFINITY),
      recoil: leadingNumber(attack.recoil) ?? 1,
    }),
  });
  if (!isAdded) return;
  if (attack.isStowed) sheet.notes.push('a weapon that is not equipped is imported, but comes last for wields.');
  const label = name.toLowerCase().includes(usage.toLowerCase()) ? name : joinSentences(name, usage);
  for (const rule of listSpecialRules(attack, damage))
    sheet.leaveOut('special rule of a weapon', `${label}: ${rule}`, undefined, 'special rules of weapons');
  leaveOutWeaponNotes(sheet, name, attack.notes);
}

/** Adds each attack as an item, and sets `parry` and `block` to the best of the character's own and those to hand. */
export function addGurpsAttacks(sheet: SheetBuilder, attacks: readonly GurpsAttack[], own: OwnDefences = {}): void {
  const firstUses = new Map(attacks.toReversed().map((attack) => [attack.name, attack]));
  for (const attack of attacks) addAttack(sheet, attack, firstUses.get(attack.name));
  const toHand = attacks.filter(({ isStowed }) => !isStowed);
  for (const defence of ['parry', 'block'] as const) {
    const figures = [own, ...toHand].map((each) => readDefence(each[defence] ?? '') ?? 0);
    const best = figures.reduce((most, figure) => Math.max(most, figure));
    if (best > 0) sheet.set(defence, best);
    else if (attacks.length > 0) sheet.unset(defence);
  }
}

/** A hit location's DR, and any other DR that it has against some types of damage. */
export interface LocationDr {
  readonly name: string;
  readonly dr: number | undefined;
  readonly special: readonly string[];
}

/** Sets `dr` to the torso's, which an attack hits unless it is aimed, and reports the DR that differs from it. */
export function setTorsoDr(sheet: SheetBuilder, locations: readonly LocationDr[]): void {
  const torso = locations.find(({ name }) => locations.length === 1 || /^(?:torso|chest|body)$/i.test(name));
  sheet.set('dr', torso?.dr);
  for (const special of torso?.special ?? []) sheet.leaveOut('DR', special, 'against some damage only');
  for (const { dr } of locations)
    if (dr !== undefined && dr !== torso?.dr)
      sheet.leftOut.push({ kind: 'hit location', reason: "whose DR is not the torso's" });
}
