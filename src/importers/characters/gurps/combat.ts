// Converts GURPS weapons and DR, written as on a printed character sheet, into stats.

import type { SheetBuilder } from '../draft.js';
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
  /** The rules that the file gives in words. */
  readonly rules: readonly string[];
}

/** The Parry and Block that a stat block gives apart from its weapons. */
type OwnDefences = Partial<Pick<GurpsAttack, 'parry' | 'block'>>;

export const GURPS_DAMAGE_TYPES = ['cr', 'cut', 'imp', 'pi-', 'pi', 'pi+', 'pi++', 'burn', 'cor', 'tox'];

/** Matches damage such as `6dx2(3) cr ex [2d]`: dice, a multiplier, an armour divisor, a type and the rest. */
const DAMAGE = /^(\d+d6?(?:[+-]\d+)?|\d+)(?: ?[x×*] ?(\d+))? ?(\([\d.∞]+\))?(?: ([a-z]+[+-]{0,2})(?: (.*))?)?$/;

/** Returns the positive number that starts a figure such as `9F` or `3x9`. */
const leadingNumber = (text: string) => Number(/^\d+/.exec(text)?.[0]) || undefined;

/** Returns a defence such as `9F`, or the total of one with a Defense Bonus, such as `9F+2`. */
function readDefence(text: string): number | undefined {
  const base = leadingNumber(text);
  return base && base + Number(/^\d+[UF]?([+-]\d+)/.exec(text)?.[1] ?? 0);
}

/**
 * Adds an attack as an item, and reports special rules such as an armour divisor as left out. The whole attack is left
 * out if it has no skill level or its damage is not supported.
 */
function addAttack(sheet: SheetBuilder, attack: GurpsAttack): void {
  const { level = 0, rateOfFire, shots } = attack;
  const isThrown = shots.startsWith('T');
  const usage = attack.usage || (isThrown ? 'thrown' : '');
  const [, dice = '', times, divisor, type = '', rest = ''] = DAMAGE.exec(attack.damage) ?? [];
  const [, magazine, chamber = 0] = /^(\d+)(?:\+(\d+))?/.exec(shots.replace(/,/g, '')) ?? [];
  const name = /^natural attacks?$/i.test(attack.name) && usage ? usage : attack.name;
  if (type === 'fat') {
    // As an item, it would take hit points.
    sheet.leaveOut('attack', `${name}: ${attack.damage}`, 'with damage to FP, which gurps attack does not deal');
    return;
  }
  const isUsable = level > 0 && (!type || GURPS_DAMAGE_TYPES.includes(type)) && !/^ex\//.test(rest);
  if (!(dice && isUsable) && /\/\d* ?points?\b/.test(attack.damage)) {
    sheet.leaveOut('attack', name, 'whose damage depends on the energy spent');
    return;
  }
  const [multiplier, isExplosive] = [Number(times ?? 1), /^ex\b/.test(rest)];
  const capacity = magazine ? Number(magazine) + Number(chamber) : undefined;
  const isAdded = sheet.addWeapon({
    name,
    usage,
    damage: isUsable ? (times ? `(${dice})*${times}` : dice) : undefined,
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
      isPreferred: !attack.isStowed && !attack.isSpell && !isThrown && !isExplosive,
      reloadsEachShot: capacity === 1,
    }),
  });
  if (!isAdded) return;
  const extras = [
    !type && 'its type of damage, which was not found',
    divisor,
    /^\d+ ?[UF]/.test(attack.parry) && `Parry ${attack.parry}`,
    type === 'cor' && 'corrosion of DR',
    rest.replace(/^ex\b ?/, ''),
    /^\d+[x×/!#]/.test(rateOfFire) && `RoF ${rateOfFire}`,
    ...attack.rules.map((rule) => rule.replace(/\s+/g, ' ')),
  ];
  for (const extra of extras)
    if (extra) sheet.leaveOut('special rule of a weapon', `${name}: ${extra}`, undefined, 'special rules of weapons');
}

/** Adds each attack as an item, and sets `parry` and `block` to the best of the character's own and those to hand. */
export function addGurpsAttacks(sheet: SheetBuilder, attacks: readonly GurpsAttack[], own: OwnDefences = {}): void {
  for (const attack of attacks) addAttack(sheet, attack);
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
