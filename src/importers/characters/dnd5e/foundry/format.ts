// Imports an actor from Foundry VTT's dnd5e system.

import { refuse } from '../../../../engine/util/refusal.js';
import { formatSigned } from '../../../../engine/util/text.js';
import { entriesAt, getFoundrySystemId, listAt, numberAt, textAt, valueAt } from '../../../json.js';
import type { CharacterFormat, SheetBuilder } from '../../draft.js';
import { getSystemData, leaveOutUnreadFields, listActorParts, listItemsOfType, splitCamelCase } from '../../foundry.js';
import { addDamageTypes, leaveOutConditionImmunities } from '../resistances.js';
import { ABILITIES, describeInitiative, PHYSICAL_DAMAGE_TYPES, SKILLS } from '../stats.js';
import { Dnd5eActor } from './actor.js';
import { readArmourClass } from './armour-class.js';
import { describeFeature, readAttacks } from './attacks.js';
import { leaveOutEnchantments } from './effects.js';

/** The switches among an actor's special traits that change its rolls. */
const SPECIAL_TRAITS = [
  'diamondSoul',
  'elvenAccuracy',
  'enhancedDualWielding',
  'halflingLucky',
  'initiativeAdv',
  'initiativeAlert',
  'initiativeHalfProf',
  'meleeCriticalDamageDice',
  'reliableTalent',
  'remarkableAthlete',
  'savageAttacks',
  'spellCriticalThreshold',
  'tavernBrawlerFeat',
];

/**
 * Computes maximum hit points from the character's class levels, Constitution and bonuses. Returns undefined if no
 * level records hit points or a term cannot be evaluated.
 */
function sumLevelHitPoints(actor: Dnd5eActor): number | undefined {
  const gains = listItemsOfType(actor.document, 'class').flatMap((item) => {
    const data = getSystemData(item);
    const sides = Number(textAt(data, 'hd.denomination', 'hitDice').slice(1));
    const advancement = listAt(data, 'advancement').find((each) => textAt(each, 'type') === 'HitPoints');
    return listAt(advancement, 'value').map((gain) => {
      const rolled = gain === 'max' ? sides : gain === 'avg' ? sides / 2 + 1 : Number(gain);
      return Math.max(1, rolled + actor.modifier('con'));
    });
  });
  const perLevel = actor.sum([actor.text('attributes.hp.bonuses.level')]) ?? Number.NaN;
  const total = gains.reduce((sum, gain) => sum + gain, perLevel * actor.level);
  return gains.length > 0 ? actor.sum([total, actor.text('attributes.hp.bonuses.overall')]) : undefined;
}

/**
 * Sets `hp` and `temp-hp`, capping current hit points at the maximum. A temporary change to the maximum is reported as
 * left out.
 */
function readHitPoints(actor: Dnd5eActor, sheet: SheetBuilder): void {
  const field = (key: string) => numberAt(actor.system, `attributes.hp.${key}`);
  const full = field('max') === undefined ? sumLevelHitPoints(actor) : actor.sum([actor.text('attributes.hp.max')]);
  if (full) sheet.set('hp', full, Math.min(full, field('value') ?? full));
  if (full && (field('value') ?? 0) > full)
    sheet.leaveOut('current hp', String(field('value')), 'above the full value', 'current hp');
  sheet.set('temp-hp', field('temp') || undefined);
  if (field('tempmax'))
    sheet.leaveOut('temporary change to full hp', String(field('tempmax')), undefined, 'temporary changes to full hp');
}

/** Sets each save and skill that differs from its ability's modifier, and reports those that cannot be computed. */
function readSavesAndSkills(actor: Dnd5eActor, sheet: SheetBuilder): void {
  const setBonus = (name: string, ability: string, factorField: string, bonusFields: string[], minFactor = 0) => {
    const factor = Math.max(minFactor, actor.sum([actor.text(factorField)]) ?? Number.NaN);
    const proficiency = Math.floor(actor.proficiency * factor);
    const added = actor.sum([proficiency, ...bonusFields.map((field) => actor.text(field))]);
    const total = actor.sum([actor.modifier(ability), added ?? Number.NaN]);
    if (total === undefined) sheet.leaveOut('stat', name, 'that could not be found or worked out');
    else if (added !== 0) sheet.set(name, total);
  };
  for (const ability of Object.keys(ABILITIES))
    setBonus(`${ability} save`, ability, `abilities.${ability}.proficient`, [
      `abilities.${ability}.bonuses.save`,
      'bonuses.abilities.save',
    ]);
  const isJack = actor.hasTrait('jackOfAllTrades');
  if (isJack) sheet.leaveOut('special trait', 'jack of all trades, except on skills');
  for (const [key, [name, usual]] of Object.entries(SKILLS)) {
    const ability = textAt(actor.system, `skills.${key}.ability`) || usual;
    setBonus(
      name,
      ability,
      `skills.${key}.value`,
      [
        `skills.${key}.bonuses.check`,
        `abilities.${ability}.bonuses.check`,
        'bonuses.abilities.check',
        'bonuses.abilities.skill',
      ],
      isJack ? 0.5 : 0,
    );
    sheet.use(valueAt(actor.system, `skills.${key}`));
  }
}

/** What old versions mean by the type `physical`. */
const NONMAGICAL_PHYSICAL = 'bludgeoning, piercing and slashing from nonmagical attacks';

/**
 * Sets `immune`, `resists` and `vulnerable`. Conditional resistances, damage adjustments and condition immunities are
 * reported as left out.
 */
function readResistances(actor: Dnd5eActor, sheet: SheetBuilder): void {
  for (const [stat, key] of Object.entries({ immune: 'di', resists: 'dr', vulnerable: 'dv' })) {
    const trait = valueAt(actor.system, `traits.${key}`);
    if (!trait && actor.words(`traits.${key}.value`).length === 0) continue;
    // `bypasses` lists the weapons, such as magical ones, against which the physical types do not count.
    const isBypassed = (type: string) => listAt(trait, 'bypasses').length > 0 && PHYSICAL_DAMAGE_TYPES.includes(type);
    // Old versions list `custom` among the types, to say that the field of that name is in use.
    const types = actor
      .words(`traits.${key}.value`)
      .filter((type) => type !== 'custom')
      .map((type) => (type === 'physical' ? NONMAGICAL_PHYSICAL : type));
    const bypassed = types.filter(isBypassed).join(', ');
    const clauses = [...types.filter((type) => !isBypassed(type)), bypassed && `${bypassed} from some weapons`];
    addDamageTypes(sheet, stat, [...clauses, textAt(trait, 'value'), textAt(trait, 'custom')]);
  }
  for (const [type] of entriesAt(actor.system, 'traits.dm.amount')) sheet.leaveOut('damage adjustment', type);
  leaveOutConditionImmunities(sheet, listAt(actor.system, 'traits.ci.value'));
}

/** Reports the bonus to initiative if it is not the Dexterity modifier. Before version 2.1 it is stored in `value`. */
function readInitiative(actor: Dnd5eActor, sheet: SheetBuilder): void {
  const ability = textAt(actor.system, 'attributes.init.ability') || 'dex';
  const fields = ['attributes.init.bonus', `abilities.${ability}.bonuses.check`, 'bonuses.abilities.check'];
  const bonuses = [textAt(actor.system, 'attributes.init.value'), ...fields.map((field) => actor.text(field))];
  // Old versions also save a computed `bonus` and `total`, and that bonus repeats `value`.
  if (bonuses[0] === bonuses[1]) bonuses.shift();
  const total = actor.sum([actor.modifier(ability), ...bonuses]);
  if (total === actor.modifier('dex')) return;
  sheet.leftOut.push(
    describeInitiative(total === undefined ? bonuses.filter(Boolean).join('+') : formatSigned(total) || '0'),
  );
}

/** Matches the fields that change a roll: bonuses, advantage, limits on a die, exhaustion and death saves. */
const ROLL_FIELD =
  /^bonuses\.|^(?:abilities|attributes|skills)\..*(?:\.bonuses\.|\.roll\.(?:min|max|mode)$)|^attributes\.(?:exhaustion|death\.(?:success|failure)|ac\.(?:cover|override))$/;

export const FOUNDRY_DND5E: CharacterFormat = {
  // Other d20 systems have the same abilities, but keep their saves or armour class in fields of their own.
  recognises(actor) {
    const has = (path: string) => valueAt(getSystemData(actor), path) !== undefined;
    return (
      // A fork of the system has an id of its own, and the same skills.
      (/5e|dnd5/.test(getFoundrySystemId(actor) ?? 'dnd5e') ||
        Object.keys(SKILLS).every((key) => has(`skills.${key}`))) &&
      Object.keys(ABILITIES).every((ability) => has(`abilities.${ability}.value`)) &&
      has('attributes.hp') &&
      !['saves', 'defences', 'attributes.savingThrows', 'attributes.eac', 'attributes.pd'].some(has)
    );
  },
  namePath: 'name',
  essentials: ['hp', 'ac'],
  listParts: (actor) => [
    ...listActorParts(actor).map(describeFeature),
    ...listAt(getSystemData(actor), 'skills').flatMap((source) =>
      numberAt(source, 'value') ? { source, kind: 'skill' } : [],
    ),
  ],
  read(document, sheet) {
    // The earliest versions wrap every figure in an object, and have no attack rolls.
    if (valueAt(getSystemData(document), 'details.cr.value') !== undefined)
      refuse('it is from a very early version of dnd5e for Foundry VTT. Open it in Foundry, and export it again.');
    const actor = new Dnd5eActor(document, sheet);
    if (!Object.keys(ABILITIES).some((ability) => actor.score(ability)))
      refuse('it is a Foundry VTT actor whose ability scores are not filled in.');
    readHitPoints(actor, sheet);
    readArmourClass(actor, sheet);
    for (const ability of Object.keys(ABILITIES)) sheet.set(ability, actor.score(ability));
    sheet.set('cr', actor.challengeRating);
    readSavesAndSkills(actor, sheet);
    readResistances(actor, sheet);
    readAttacks(actor, sheet);
    readInitiative(actor, sheet);
    leaveOutEnchantments(document, sheet);
    leaveOutUnreadFields(sheet, actor.system, (path) => ROLL_FIELD.test(path) && !actor.readFields.has(path));
    for (const trait of SPECIAL_TRAITS)
      if (actor.hasTrait(trait)) sheet.leaveOut('special trait', splitCamelCase(trait));
  },
};
