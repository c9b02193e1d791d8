// Puts a fifth edition attack on a sheet, and describes the actions that a sheet cannot hold.

import { quoteValue } from '../../../engine/util/refusal.js';
import { formatSigned } from '../../../engine/util/text.js';
import type { Omission } from '../../report.js';
import type { SheetBuilder } from '../draft.js';
import { DND5E_DAMAGE_TYPES, quoteClause } from './stats.js';

/** One roll of an attack's damage. */
export interface DamageRoll {
  /** Undefined if they could not be worked out. */
  readonly dice: string | undefined;
  /** As the file words it, such as `fire` or `cold or fire`. Empty if it does not say. */
  readonly type: string;
}

export interface Dnd5eAttack {
  readonly name: string;
  readonly bonus: number | undefined;
  /** What every hit deals. */
  readonly damage: readonly DamageRoll[];
  /** Anything else that it does, such as other damage in two hands, or a saving throw. */
  readonly extras: readonly string[];
  /** Who can be attacked, if not everyone can. */
  readonly target: string | undefined;
  readonly critOn?: number;
  /** Less than `LIMITED_PENALTY`. */
  readonly priority: number;
}

/**
 * Adds up the numbers in a sum, so that `1d8+5+3+1d6` becomes `1d8+1d6+8`. A total without dice is at least 0, and any
 * other formula is returned unchanged.
 */
export function simplifyDice(formula: string): string {
  const terms = formula.split(/(?=[+-])/);
  if (!terms.every((term) => /^[+-]?(?:\d*d)?\d+$/.test(term))) return formula;
  const dice = terms.filter((term) => term.includes('d')).join('');
  const total = terms.reduce((sum, term) => sum + (Number(term) || 0), 0);
  return dice ? `${dice.replace(/^\+/, '')}${total ? formatSigned(total) : ''}` : String(Math.max(0, total));
}

/** Returns the average of a sum of dice and numbers, or NaN for any other formula. */
export const getAverage = (dice: string): number =>
  dice.split(/(?=[+-])/).reduce((sum, term) => {
    const [, sign, count, sides] = /^([+-]?)(\d*)d(\d+)$/i.exec(term) ?? [];
    return sum + (sides ? (Number(`${sign}${count || 1}`) * (Number(sides) + 1)) / 2 : Number(term));
  }, 0);

/** Describes a roll for the report, as in `2d6 fire`. */
export const describeRoll = ({ dice, type }: DamageRoll): string => `${dice ?? 'more'} ${type}`.trim();

/** Returns the type of damage in words such as "magical fire", unless they offer a choice. */
function findSingleType(words: string): string | undefined {
  const types = words.split(/\W+/).filter((word) => word === 'or' || DND5E_DAMAGE_TYPES.includes(word));
  return types.length === 1 && types[0] !== 'or' ? types[0] : undefined;
}

/** Matches a note in an attack's name that says that it cannot be made every turn. */
const LIMITED_USE = /\brecharge|\d ?\/ ?(?:day|rest)|spell slot|level spell|\bcosts \d/i;
/** Puts an attack with limited uses or targets after all others for wielding. */
const LIMITED_PENALTY = 100;

/**
 * Adds an attack as an item with only the damage of its first type, and reports other damage and `extras` as left out.
 * The whole attack is left out if it has no bonus or no rollable damage.
 */
export function addDnd5eAttack(sheet: SheetBuilder, attack: Dnd5eAttack): void {
  const { name, bonus, damage, extras, target, critOn, priority } = attack;
  const type = damage[0]?.type ?? '';
  const main = damage.filter((roll) => roll.type === type).map(({ dice }) => dice);
  const isAdded = sheet.addWeapon({
    name,
    damage: bonus !== undefined && main.every(Boolean) ? simplifyDice(main.join('+')) : undefined,
    stats: { bonus, type: findSingleType(type), 'crit-on': critOn },
    priority: target || LIMITED_USE.test(name) ? priority - LIMITED_PENALTY : priority,
  });
  if (!isAdded) return;
  const others = damage.filter((roll) => roll.type !== type).map((roll) => `plus ${describeRoll(roll)}`);
  const oddType = DND5E_DAMAGE_TYPES.includes(type) ? [] : [type ? `${type} damage` : 'its type, which was not found'];
  const limit = target ? [`only against ${target}`] : [];
  for (const extra of [...limit, ...others, ...oddType, ...new Set(extras)])
    sheet.leftOut.push({
      kind: 'part of an attack',
      plural: 'parts of attacks',
      name: quoteClause(`${name}: ${extra}`),
      isMajor: true,
    });
}

/** Whether an action is a Multiattack. The import counts these separately, because they matter so much in a fight. */
export const isMultiattack = (name: string): boolean => /^multiattack/i.test(name);

/** Describes an action or a trait that is not read. It is named if there is a `reason`, and otherwise counted. */
export function describeUnreadAction(kind: string, name: string, reason: string | undefined): Omission {
  if (isMultiattack(name)) return { kind: 'Multiattack' };
  return reason ? { kind, reason, name: quoteValue(name), isMajor: true } : { kind };
}

/** Returns a stat block's attack with the kind of action that it takes. Any but a plain action is wielded last. */
export const asActionOfKind = (attack: Omit<Dnd5eAttack, 'priority'>, kind: string): Dnd5eAttack =>
  kind === 'action'
    ? { ...attack, priority: 0 }
    : { ...attack, extras: [`only as a ${kind}`, ...attack.extras], priority: -1 };
