// Imports a GURPS Character Sheet (GCS) file. GCS saves each computed value under `calc`.

import { sum } from '../../../engine/dice/dice.js';
import { isObject } from '../../../engine/parsing/json.js';
import { checkLimit, LIMITS } from '../../../engine/util/limits.js';
import { refuse } from '../../../engine/util/refusal.js';
import { joinSentences } from '../../../engine/util/text.js';
import { entriesAt, listAt, numberAt, textAt, valueAt } from '../../json.js';
import type { CharacterFormat, SheetBuilder } from '../draft.js';
import { addGurpsAttacks, type GurpsAttack, type LocationDr, setTorsoDr } from './combat.js';
import { fillPlaceholders, getFeatureAmount, LISTS, listModifiers, listRows, readText } from './gcs-rows.js';
import { leaveOutGcsModifiers, leaveOutGcsTraits } from './gcs-unapplied.js';
import { setSkillLevels } from './skills.js';
import { leaveOutSize } from './unapplied.js';

const getFullName = (row: unknown) => joinSentences(readText(row, 'name'), readText(row, 'specialization'));

/** Sets a stat for each named skill, technique and spell whose level is above 0. */
function readSkills(document: unknown, sheet: SheetBuilder): void {
  const learned = listRows(document, ['skills', 'spells'])
    .map(({ row, list }) => ({ row, list, name: getFullName(row), level: numberAt(row, 'calc.level') ?? 0 }))
    .filter(({ name, level }) => name && level > 0);
  checkLimit(LIMITS.stats, learned.length);
  const skills = learned.map(({ row, list, name, level }) => {
    // A technique learned for several skills gets the skill's name appended, to keep the names distinct.
    const isDuplicate = learned.some((other) => other.row !== row && other.name === name);
    const label = joinSentences(name, isDuplicate && getFullName(valueAt(row, 'default')));
    sheet.use(row);
    return { kind: list === 'spells' ? 'spell' : 'skill', name: label, level };
  });
  setSkillLevels(sheet, skills);
}

/** Whether a weapon is for melee. Up to format 4 its type says so, and from 5 its id starts with `w` and not `W`. */
function isMeleeWeapon(weapon: unknown): boolean {
  const kind = textAt(weapon, 'type', 'id');
  return kind ? /^(?:melee|w)/.test(kind) : textAt(weapon, 'reach') !== '';
}

function readAttacks(document: unknown, sheet: SheetBuilder): void {
  const attacks = listRows(document).flatMap(({ row, list, isActive }) => {
    const isGear = list === 'equipment';
    if (list === 'other_equipment' && listAt(row, 'weapons').length > 0) {
      sheet.leaveOut('weapon', readText(row, 'description', 'name'), 'not carried');
      sheet.use(row);
      return [];
    }
    if (!(isGear || isActive)) return [];
    return listAt(row, 'weapons').map((weapon, index): GurpsAttack => {
      sheet.use(row);
      const figure = (key: string) => textAt(weapon, `calc.${key}`, key);
      return {
        name: readText(row, 'description', 'name'),
        usage: textAt(weapon, 'usage'),
        isStowed: !isActive,
        isSpell: list === 'spells',
        isMelee: isMeleeWeapon(weapon),
        level: numberAt(weapon, 'calc.level'),
        damage: textAt(weapon, 'calc.damage'),
        // Outside `calc`, these two are only the weapon's modifiers.
        parry: textAt(weapon, 'calc.parry'),
        block: textAt(weapon, 'calc.block'),
        rateOfFire: figure('rate_of_fire'),
        shots: figure('shots'),
        recoil: figure('recoil'),
        modifiers: listModifiers(row).map((modifier) => textAt(modifier, 'name')),
        usageNotes: fillPlaceholders(textAt(weapon, 'usage_notes'), row),
        // The notes belong to the whole item, so they are reported once.
        notes: index === 0 ? readText(row, 'local_notes', 'notes') : '',
      };
    });
  });
  addGurpsAttacks(sheet, attacks);
}

/** GURPS counts a kilogram as two pounds. */
const POUNDS_PER_UNIT: Readonly<Record<string, number>> = { oz: 1 / 16, g: 0.002, kg: 2, tn: 2000, t: 2000 };

/**
 * Converts a weight such as `3 kg` into pounds, counting a kilogram as two. An unknown unit counts as pounds, and text
 * with no leading number as 0.
 */
function toPounds(weight: string): number {
  const [, amount = 0, unit = ''] = /^([\d.]+) ?([a-z]{0,2})/.exec(weight.replace(/,/g, '')) ?? [];
  return Number(amount) * (POUNDS_PER_UNIT[unit] ?? 1);
}

/** The most that can be carried at each level of encumbrance but the last, as multiples of Basic Lift. */
const LOAD_LIMITS = [1, 2, 3, 6];

/** Returns the encumbrance level, from 0 to 4, of the carried equipment. It is 0 if the file has no Basic Lift. */
function getEncumbrance(document: unknown): number {
  const lift = toPounds(textAt(document, 'calc.basic_lift'));
  const load = listAt(document, 'equipment').reduce(
    (total: number, row) => total + toPounds(textAt(row, 'calc.extended_weight')),
    0,
  );
  return lift > 0 ? LOAD_LIMITS.filter((multiple) => load > lift * multiple).length : 0;
}

/** Adds up the bonuses that the character's active traits give, of the features that `counts` picks. */
function sumTraitBonuses(document: unknown, counts: (feature: unknown, trait: unknown) => boolean): number {
  const bonuses = listRows(document, ['traits', 'advantages']).flatMap(({ row, isActive }) =>
    listAt(row, 'features').map((feature) => (isActive && counts(feature, row) ? getFeatureAmount(feature, row) : 0)),
  );
  return sum(bonuses);
}

const isBonusTo = (attribute: string) => (feature: unknown) => textAt(feature, 'attribute') === attribute;

/** Whether a feature adds to a location's DR against all damage. */
const isPlainDr = (feature: unknown, location: string) =>
  textAt(feature, 'type') === 'dr_bonus' &&
  /^(?:all)?$/.test(textAt(feature, 'specialization')) &&
  [textAt(feature, 'location'), ...listAt(feature, 'locations')].some((each) => each === location || each === 'all');

/** Whether a trait works against only some damage. GCS counts its DR against all damage regardless. */
const isLimited = (trait: unknown) =>
  listModifiers(trait).some((each) => /^limited(?:$|,| \(| defen)/i.test(textAt(each, 'name')));

/** Sets Dodge at the character's encumbrance, as it is when they are unhurt. */
function readDodge(document: unknown, sheet: SheetBuilder): void {
  const attribute = (id: string, key: string) =>
    numberAt(
      listAt(document, 'attributes').find((each) => textAt(each, 'attr_id') === id),
      `calc.${key}`,
    );
  const encumbrance = getEncumbrance(document);
  const stored = listAt(document, 'calc.dodge')[encumbrance];
  const speed = attribute('basic_speed', 'value');
  // GCS saves a halved Dodge for someone who is reeling or tired, and the game would halve it again.
  const isHalved = ['hp', 'fp'].some((id) => (attribute(id, 'current') ?? 0) * 3 < (attribute(id, 'value') ?? 0));
  if (typeof stored === 'number' && !(isHalved && speed)) sheet.set('dodge', stored);
  else if (speed) {
    const bonus = numberAt(document, 'calc.dodge_bonus') ?? sumTraitBonuses(document, isBonusTo('dodge'));
    sheet.set('dodge', Math.max(1, Math.floor(speed + 3 + bonus) - encumbrance));
    if (stored === undefined)
      sheet.notes.push('the file has no Dodge, so it is worked out from Basic Speed and the bonuses of traits.');
  }
}

/** Sets the torso's DR, less that of Limited traits. Throws a `Refusal` if the stored DR leaves out the traits. */
function readDr(document: unknown, sheet: SheetBuilder): void {
  const locations = ['body_type', 'hit_locations'].flatMap((key) => listAt(document, `settings.${key}.locations`));
  checkLimit(LIMITS.stats, locations.length);
  const readLocation = (location: unknown): LocationDr => {
    const [name, stored] = [textAt(location, 'id'), numberAt(location, 'calc.dr.all', 'calc.dr')];
    // Some converted files were saved before their traits were counted, and then no figure can be trusted.
    if (name === 'torso' && stored === 0 && sumTraitBonuses(document, (feature) => isPlainDr(feature, name)) > 0)
      refuse('its calculated values leave out its traits. Open it in GURPS Character Sheet, and save it again.');
    const limited = sumTraitBonuses(document, (feature, trait) => isPlainDr(feature, name) && isLimited(trait));
    const dr = stored && Math.max(0, stored - limited);
    // GCS stores the DR against a type as a difference from the DR against all.
    const special = entriesAt(location, 'calc.dr').flatMap(([type, difference]) =>
      type === 'all' ? [] : `${Math.max(0, (dr ?? 0) + Number(difference))} against ${type}`,
    );
    return { name, dr, special: limited > 0 ? [...special, `${stored} with Limited DR`] : special };
  };
  setTorsoDr(sheet, locations.map(readLocation));
}

export const GCS: CharacterFormat = {
  recognises: ({ profile, attributes }) =>
    isObject(profile) && Array.isArray(attributes) && attributes.some((each) => textAt(each, 'attr_id')),
  namePath: 'profile.name',
  essentials: ['hp', 'dodge', 'dr'],
  listParts: (document) =>
    Object.entries(LISTS).flatMap(([list, kind]) =>
      listRows(document, [list]).map(({ row }) => ({ source: row, kind: kind === 'trait' ? 'disabled trait' : kind })),
    ),
  read(document, sheet) {
    // An attribute without a value is a separator between groups.
    for (const each of listAt(document, 'attributes'))
      sheet.set(textAt(each, 'attr_id'), numberAt(each, 'calc.value'), numberAt(each, 'calc.current'));
    if (sheet.stats.size === 0)
      refuse('its attributes have no calculated values. Open it in GURPS Character Sheet, and save it again.');
    readDodge(document, sheet);
    readDr(document, sheet);
    readAttacks(document, sheet);
    readSkills(document, sheet);
    leaveOutSize(sheet, (numberAt(document, 'profile.SM') ?? 0) + sumTraitBonuses(document, isBonusTo('sm')));
    leaveOutGcsTraits(document, sheet);
    leaveOutGcsModifiers(document, sheet);
  },
};
