// Reads weapons and armour from Foundry VTT's Dark Heresy and Rogue Trader systems, whose fields differ.

import { sum } from '../../../engine/dice/dice.js';
import { formatSigned } from '../../../engine/util/text.js';
import { entriesAt, listAt, numberAt, textAt, valueAt } from '../../json.js';
import type { SheetBuilder } from '../draft.js';
import { getSystemData, listItemsOfType, splitCamelCase } from '../foundry.js';
import { getTraitRating } from './traits.js';

/** The types of damage, by the letters that weapon tables use for them. */
export const HERESY_DAMAGE_TYPES = { e: 'energy', x: 'explosive', i: 'impact', r: 'rending' };

/** The abbreviations that damage can hold, and the formula for each. */
const BONUS_FORMULAS: Readonly<Record<string, string>> = {
  SB: 'floor(@strength/10)',
  TB: 'floor(@toughness/10)',
  WPB: 'floor(@wp/10)',
  PR: '@psy',
};

/**
 * Returns a weapon's damage formula, with abbreviations expanded and without the Strength Bonus that the game adds in
 * melee. Returns undefined if it is empty or 0, or needs a stat that the sheet lacks.
 */
function readDamage(weapon: unknown, isMelee: boolean, sheet: SheetBuilder): string | undefined {
  const bonus = numberAt(weapon, 'damage.bonus');
  const typed = textAt(weapon, 'damage.formula', 'damage').replace(/\s+/g, '');
  const dice = (isMelee ? typed.replace(/\+SB(?=$|[+-])/i, '') : typed)
    .replace(/\b(?:SB|TB|WPB|PR)\b/gi, (word) => BONUS_FORMULAS[word.toUpperCase()] ?? word)
    .concat(bonus ? formatSigned(bonus) : '');
  const hasItsStats = (dice.match(/@\w+/g) ?? []).every((stat) => sheet.stats.has(stat.slice(1)));
  return typed && typed !== '0' && hasItsStats ? dice : undefined;
}

/** Returns a weapon's qualities, which are stored as text, as a list, or as a map of switches and ratings. */
function listQualities(weapon: unknown): string[] {
  const attackBonus = numberAt(weapon, 'attack', 'attackBonus');
  return [
    ...textAt(weapon, 'special').split(','),
    ...listAt(weapon, 'qualities').map((each) => (typeof each === 'string' ? each : textAt(each, 'name'))),
    ...entriesAt(weapon, 'special').map(([key, value]) => (value === true ? key : value ? `${key} (${value})` : '')),
    attackBonus ? `${formatSigned(attackBonus)} to hit` : '',
  ]
    .map((quality) => quality.trim())
    .filter((quality) => /\p{L}/u.test(quality) && !/^none$/i.test(quality));
}

/** Matches the name of a grenade, but not that of its launcher. */
const GRENADE = /^(?!.*launcher)[^(]*(?:grenade|bomb)s?(?: ?\(|$)/i;

/** Adds up the plain numbers in some damage, which come to 3 in `1d10+4-1`. */
const sumFlatTerms = (damage = '') => sum(damage.split(/(?=[+-])/).map((term) => Number(term) || 0));

const lacksSingleShot = (weapon: unknown) =>
  valueAt(weapon, 'rof.single') === false || numberAt(weapon, 'rateOfFire.single') === 0;

function addWeapon(item: unknown, sheet: SheetBuilder, includesStrength: boolean): void {
  const [name, weapon] = [textAt(item, 'name'), getSystemData(item)];
  const weaponClass = textAt(weapon, 'class').toLowerCase();
  const isMelee = weaponClass === 'melee';
  // Some stat blocks class every weapon as melee or ranged.
  const isThrown = weaponClass === 'thrown' || (weaponClass === 'ranged' && GRENADE.test(name));
  const type = textAt(weapon, 'damage.type', 'damageType').toLowerCase();
  const qualities = listQualities(weapon);
  const blast = qualities.find((quality) => /^blast ?\(?\d+\)?$/i.test(quality));
  const rate = (...paths: string[]) => (isMelee ? undefined : numberAt(weapon, ...paths) || undefined);
  const stats = {
    pen: numberAt(weapon, 'penetration'),
    type: Object.entries(HERESY_DAMAGE_TYPES).find((spellings) => spellings.includes(type))?.[1],
    melee: Number(isMelee),
    // The game reads an item's own Strength first, so 0 stops it from adding the bonus again.
    strength: isMelee && includesStrength && !/\bSB\b/i.test(textAt(weapon, 'damage.formula')) ? 0 : undefined,
    semi: rate('rof.semi', 'rateOfFire.burst'),
    full: rate('rof.full', 'rateOfFire.full'),
    blast: blast?.replace(/\D/g, ''),
    thrown: isThrown ? 1 : undefined,
  };
  const damage = readDamage(weapon, isMelee, sheet);
  const isAdded = sheet.addWeapon({
    name,
    damage,
    writtenDamage: textAt(weapon, 'damage.formula', 'damage'),
    stats,
    ammo: { full: rate('magazine.max', 'clip.max'), current: numberAt(weapon, 'magazine.value', 'clip.value') },
    priority: (valueAt(weapon, 'equipped') === false ? 0 : 2) - Number(isThrown),
  });
  sheet.use(item);
  if (!isAdded) return;
  // The damage stays as Foundry rolls it, because a weak weapon can have a penalty that hides the bonus.
  if (stats.strength === 0 && sumFlatTerms(damage) < Math.floor(Number(sheet.stats.get('strength')) / 10))
    sheet.leaveOut('Strength Bonus', `${name}: ${damage}`, 'that the written damage seems to lack', 'Strength Bonuses');
  const craftsmanship = textAt(weapon, 'craftsmanship');
  const unfit = [
    ...qualities.filter((quality) => quality !== blast),
    stats.pen === undefined && textAt(weapon, 'penetration') && `penetration ${textAt(weapon, 'penetration')}`,
    /^(?:poor|good|best)$/i.test(craftsmanship) && `${craftsmanship} craftsmanship`,
    !stats.type && type && `${type} damage`,
    (stats.semi || stats.full) && lacksSingleShot(weapon) && `${name}: no single shots`,
  ];
  for (const each of unfit) if (each) sheet.leaveOut('weapon quality', each, undefined, 'weapon qualities');
}

/** Adds each of an actor's weapons as an item. `includesStrength` says that melee damage holds the Strength Bonus. */
export function readWeapons(actor: unknown, sheet: SheetBuilder, includesStrength: boolean): void {
  for (const item of listItemsOfType(actor, 'weapon')) addWeapon(item, sheet, includesStrength);
}

const LOCATIONS = ['head', 'body', 'rightArm', 'leftArm', 'rightLeg', 'leftLeg'];
const CRAFTSMANSHIP_POINTS: Readonly<Record<string, number>> = { poor: -1, best: 1 };

/** Returns the armour points that an item gives a location. Only the system with `locations` counts craftsmanship. */
function getArmourPoints(item: unknown, location: string): number | undefined {
  const data = getSystemData(item);
  const points = numberAt(data, `locations.${location}`);
  if (points) return points + (numberAt(CRAFTSMANSHIP_POINTS, textAt(data, 'craftsmanship')) ?? 0);
  return points ?? numberAt(data, `part.${location}`, `armourPoints.${location}`);
}

/** Sets `armour`, or each location's if they differ: the best worn piece, plus whatever adds to it. */
export function readArmour(actor: unknown, sheet: SheetBuilder): void {
  const flag = (item: unknown, key: string) => valueAt(getSystemData(item), key);
  const implants = listItemsOfType(actor, 'cybernetic').filter((item) => flag(item, 'hasArmourPoints'));
  const pieces = [...listItemsOfType(actor, 'armour'), ...implants].filter((item) =>
    LOCATIONS.some((location) => getArmourPoints(item, location) !== undefined),
  );
  const worn = pieces.filter((item) => flag(item, 'equipped') !== false);
  const hides = listItemsOfType(actor, 'trait').filter(
    (item) => /^(?:machine|natural armou?r)[ (\d)]*$/i.test(textAt(item, 'name')) && getTraitRating(item),
  );
  const natural = hides.reduce((most: number, item) => Math.max(most, getTraitRating(item)), 0);
  const stored = LOCATIONS.map((location) => numberAt(getSystemData(actor), `armour.${location}`));
  if (pieces.length + hides.length === 0 && stored.every((points) => points === undefined)) return;
  const totals = LOCATIONS.map((location, index) => {
    let [best, added] = [0, natural];
    for (const item of worn) {
      const points = getArmourPoints(item, location) ?? 0;
      if (flag(item, 'isAdditive') || flag(item, 'hasArmourPoints')) added += points;
      else best = Math.max(best, points);
    }
    // A stored figure is a total, which can include traits that wyrd does not read.
    return Math.max(best + added, stored[index] ?? 0);
  });
  for (const item of [...worn, ...hides]) sheet.use(item);
  if (natural > 0) sheet.notes.push('armour includes the points of a Machine or Natural Armour trait.');
  const names = LOCATIONS.map((location) => `armour-${splitCamelCase(location).replace(' ', '-')}`);
  if (new Set(totals).size === 1) {
    sheet.set('armour', totals[0]);
    sheet.unset(...names);
  } else for (const [index, name] of names.entries()) sheet.set(name, totals[index]);
}
