// Works out the armour class of an actor in Foundry VTT's dnd5e system.

import { numberAt, textAt, valueAt } from '../../../json.js';
import type { SheetBuilder } from '../../draft.js';
import { getSystemData, listItemsOfType } from '../../foundry.js';
import type { Dnd5eActor } from './actor.js';
import { getMagicalBonus } from './effects.js';

/** The system's ways to work out armour class before shields and bonuses, other than `flat`, `natural` and `custom`. */
const ARMOUR_FORMULAS = {
  default: '@attributes.ac.armor + @attributes.ac.dex',
  mage: '13 + @abilities.dex.mod',
  draconic: '13 + @abilities.dex.mod',
  unarmoredMonk: '10 + @abilities.dex.mod + @abilities.wis.mod',
  unarmoredBarb: '10 + @abilities.dex.mod + @abilities.con.mod',
  unarmoredBard: '10 + @abilities.dex.mod + @abilities.cha.mod',
};

const getArmourType = (item: unknown) => textAt(getSystemData(item), 'type.value', 'armor.type');

/** Works out armour class by one of the system's methods, and lists the equipment that counted. */
function computeArmourClass(actor: Dnd5eActor, method: string): { total?: number; gear: unknown[] } {
  const field = (key: string) => actor.text(`attributes.ac.${key}`);
  const stored = field('flat') || field('value');
  if (method === 'flat') return { total: stored ? actor.sum([stored]) : undefined, gear: [] };
  const worn = listItemsOfType(actor.document, 'equipment').filter((item) => valueAt(getSystemData(item), 'equipped'));
  const armour = worn.find((item) => ['light', 'medium', 'heavy', 'natural'].includes(getArmourType(item)));
  const shield = worn.find((item) => getArmourType(item) === 'shield');
  const rate = (item: unknown) =>
    actor.sum([textAt(getSystemData(item), 'armor.value'), getMagicalBonus(item, 'armor.magicalBonus')]);
  const mostDex = numberAt(getSystemData(armour), 'armor.dex') ?? Number.POSITIVE_INFINITY;
  const references = {
    'attributes.ac.armor': (armour ? rate(armour) : 0) || 10,
    'attributes.ac.dex': getArmourType(armour) === 'heavy' ? 0 : Math.min(mostDex, actor.modifier('dex')),
  };
  // The system migrates this older name in the same way.
  const custom = field('formula').replaceAll('@attributes.ac.base', '@attributes.ac.armor');
  const base = textAt({ ...ARMOUR_FORMULAS, natural: stored, custom }, method);
  const total = base ? actor.sum([base, rate(shield) ?? Number.NaN, field('bonus')], references) : undefined;
  if (total === undefined) return { gear: [] };
  const gear = [base.includes('ac.armor') ? armour : undefined, shield].filter(Boolean);
  return { total: Math.max(total, actor.sum([field('min')]) ?? 0), gear };
}

/** The armour class of a new actor, before anyone types one in. */
const INITIAL_ARMOUR_CLASS = 10;

/**
 * Sets armour class. Before version 1.4 the system has no method, and stores a typed value that effects change. It is
 * kept, as the system's own migration keeps it, unless it was never filled in.
 */
export function readArmourClass(actor: Dnd5eActor, sheet: SheetBuilder): void {
  const method = actor.text('attributes.ac.calc');
  const worked = computeArmourClass(actor, method || 'default');
  const typed = computeArmourClass(actor, 'flat');
  const isTyped = !method && Boolean(actor.text('attributes.ac.flat') || actor.text('attributes.ac.value'));
  const isOutdone = worked.gear.length > 0 && (worked.total ?? 0) > (typed.total ?? 0);
  const { total, gear } = !isTyped || (isOutdone && typed.total === INITIAL_ARMOUR_CLASS) ? worked : typed;
  sheet.set('ac', total);
  for (const item of gear) sheet.use(item);
  if (isTyped && isOutdone && total !== worked.total)
    sheet.leaveOut('armour class', `${worked.total} from equipped armour`, 'above the stored one', 'armour classes');
  // The system ignores a typed figure unless the method reads it, which converters often overlook.
  if (actor.isNpc && method === 'default' && (typed.total ?? 0) > (total ?? 0))
    sheet.leaveOut(
      'typed armour class',
      `${typed.total}, not ${total}`,
      'that Foundry ignores too',
      'typed armour classes',
    );
}
