// Imports an actor from Foundry VTT's Dark Heresy and Rogue Trader systems.

import { parseChoice, toStrictNumber } from '../../../engine/parsing/values.js';
import { refuse } from '../../../engine/util/refusal.js';
import { entriesAt, getFoundrySystemId, listAt, numberAt, textAt, valueAt } from '../../json.js';
import { type CharacterFormat, type SheetBuilder, toStatName } from '../draft.js';
import {
  getSystemData,
  isCombatFigure,
  leaveOutUnreadFields,
  listActorParts,
  listItemsOfType,
  splitCamelCase,
} from '../foundry.js';
import { readArmour, readWeapons } from './gear.js';
import { leaveOutTraits, readNotes, readPsyRating } from './traits.js';

/** Each characteristic's stat, and the other keys that the systems use for it. */
const CHARACTERISTICS = {
  ws: ['weaponskill'],
  bs: ['ballisticskill'],
  strength: ['s'],
  toughness: ['t'],
  ag: ['agility'],
  int: ['intelligence'],
  per: ['perception'],
  wp: ['willpower'],
  fel: ['fellowship'],
  inf: ['influence'],
};

const toCharacteristicStat = (key: string) =>
  Object.entries(CHARACTERISTICS).find(([, keys]) => keys.includes(key.toLowerCase()))?.[0] ??
  toStatName(key.length > 3 ? splitCamelCase(key) : key);

/** The `rogue-trader` system stores advances as words. Each step is worth 5 points. */
const ADVANCES = ['none', 'simple', 'intermediate', 'trained', 'proficient', 'expert'];
const TRAINING_BONUSES = { untrained: -20, trained: 0, expert: 10, veteran: 20 };

/**
 * Returns a characteristic's base plus its advances and modifier, or undefined if it has no base. Throws a `Refusal` if
 * its advance is an unknown word.
 */
function getCharacteristicTotal(characteristic: unknown): number | undefined {
  const [base, modifier] = [numberAt(characteristic, 'base'), numberAt(characteristic, 'modifier')];
  if (base === undefined) return undefined;
  const advance = textAt(characteristic, 'advance') || '0';
  // The systems that have a `modifier` count advances in steps of 5, and the others in points.
  const points = Number.isNaN(toStrictNumber(advance))
    ? 5 * ADVANCES.indexOf(parseChoice(advance, ADVANCES))
    : Number(advance) * (modifier === undefined ? 1 : 5);
  return base + points + 5 * (numberAt(characteristic, 'advances') ?? 0) + (modifier ?? 0);
}

/**
 * Sets a stat for each characteristic, and reports Unnatural characteristics as left out. Throws a `Refusal` if none
 * has a score.
 */
function readCharacteristics(actor: unknown, sheet: SheetBuilder): void {
  const characteristics = entriesAt(getSystemData(actor), 'characteristics');
  if (!characteristics.some(([, each]) => getCharacteristicTotal(each)))
    refuse('it is a Foundry VTT actor whose characteristics are not filled in.');
  for (const [key, each] of characteristics) {
    const [stat, total] = [toCharacteristicStat(key), getCharacteristicTotal(each)];
    if (total === undefined) sheet.leaveOut('characteristic', stat, 'without a number');
    sheet.set(stat, total);
    if (numberAt(each, 'unnatural'))
      sheet.leaveOut('Unnatural characteristic', `${splitCamelCase(key)} ${textAt(each, 'unnatural')}`);
  }
}

/** For each known Foundry system, whether `wounds.value` is the wounds remaining (true) or the wounds taken (false). */
const STORES_REMAINING_WOUNDS = new Map([
  ['dh2e', true],
  ['rogue-trader-3rd', true],
  ['rogue-trader', false],
  ['dark-heresy', false],
]);

/** Whether the actor's characteristics have keys such as `ws` rather than `weaponSkill`. */
const hasShortKeys = (actor: unknown) => valueAt(getSystemData(actor), 'characteristics.ws') !== undefined;

/**
 * Sets wounds, less any critical damage. For an unknown system it guesses whether the stored value is wounds remaining
 * or taken, and says so.
 */
function readWounds(actor: unknown, sheet: SheetBuilder): void {
  const wounds = valueAt(getSystemData(actor), 'wounds');
  const [max, value] = [numberAt(wounds, 'max'), numberAt(wounds, 'value')];
  if (!max) return;
  const known = hasShortKeys(actor) || STORES_REMAINING_WOUNDS.get(getFoundrySystemId(actor) ?? '');
  const storesRemaining = known ?? valueAt(wounds, 'rolled') !== undefined;
  if (known === undefined && value !== undefined)
    sheet.notes.push(
      `Foundry's systems store wounds differently. The stored figure is read as wounds ${storesRemaining ? 'left' : 'taken'}.`,
    );
  const remaining = storesRemaining ? (value ?? max) : max - (value ?? 0);
  sheet.set('wounds', max, remaining - (numberAt(wounds, 'critical') ?? 0));
}

/**
 * Sets a skill to a formula such as `@ag+10`, ignoring a negative bonus. Sets nothing and returns false if the sheet
 * lacks that characteristic.
 */
function setSkill(sheet: SheetBuilder, name: string, characteristic: string, bonus: number): boolean {
  const stat = toCharacteristicStat(characteristic);
  if (sheet.stats.has(stat)) sheet.set(name, `@${stat}${bonus > 0 ? `+${bonus}` : ''}`);
  return sheet.stats.has(stat);
}

/** Lists the trained skills in an actor's `skills` map, which also holds every untrained skill of the game. */
function listTrainedSkills(system: unknown) {
  const advancesAreRanks = listAt(system, 'characteristics').some((each) => valueAt(each, 'modifier') !== undefined);
  return entriesAt(system, 'skills').flatMap(([key, skill]) => {
    const characteristic = textAt(skill, 'characteristic') || String(listAt(skill, 'characteristics')[0]);
    const entries: [string, unknown][] = valueAt(skill, 'isSpecialist')
      ? entriesAt(skill, 'specialities').map(([name, each]) => [`${key} ${name}`, each])
      : [[key, skill]];
    return entries.flatMap(([name, source]) => {
      const rank = numberAt(source, 'advance') ?? Number.NaN;
      const bonus =
        numberAt(TRAINING_BONUSES, textAt(source, 'advance')) ?? (advancesAreRanks ? (rank - 1) * 10 : rank);
      const isUntrained = bonus < 0 || !textAt(source, 'advance');
      return isUntrained ? [] : [{ source, name: splitCamelCase(name), characteristic, bonus }];
    });
  });
}

/** Reads a skill that is stored as an item. An `advancement` of 1 is trained, and each step after it is +10. */
function readSkillItem(item: unknown, isNpc: boolean, sheet: SheetBuilder): void {
  const skill = getSystemData(item);
  const advancement = numberAt(skill, 'advancement') ?? 0;
  // An NPC's stat block lists only the skills that it has, and the system rolls those at 0 without a penalty.
  if (advancement < 1 && !isNpc) return;
  const [title, speciality] = [textAt(item, 'name'), textAt(skill, 'specialization')];
  const name = title.includes(speciality) ? title : `${title} ${speciality}`;
  const advances = advancement > 1 ? 0 : (numberAt(skill, 'advances') ?? 0);
  const bonus = advances || (advancement - 1) * 10;
  if (!setSkill(sheet, name, textAt(skill, 'linkedCharacteristic', 'characteristic'), bonus)) return;
  sheet.use(item);
  if (advances > 0)
    sheet.notes.push("a skill's advances are added as its bonus, although Foundry's system ignores them.");
}

/** Matches the fields in which some systems keep changes to a characteristic, a skill, armour or initiative. */
const MODIFIER_FIELD =
  /^characteristics\.\w+\.(?:damage|temp\w*|mod)$|^skills\.\w+\.(?:modifier|bonus)$|^modifiers\.|^initiative\.(?:bonus|modifier)$|^armour\.\w+\.temp\w*$/;

/** Matches the fields that are read, or that Foundry works out from those. */
const READ_FIELD = /^(?:characteristics|skills|armour|initiative|wounds)\./;

function isUnreadField(path: string, value: string): boolean {
  if (/\bsize$/.test(path)) return !/^(?:4|average)\b/i.test(value);
  return MODIFIER_FIELD.test(path) || (!READ_FIELD.test(path) && isCombatFigure(path, value));
}

/** Whether an actor has all the characteristics, or fields of them, in one of some lists. */
const hasCharacteristics = (actor: unknown, ...lists: string[][]) =>
  lists.some((paths) => paths.every((path) => valueAt(getSystemData(actor), `characteristics.${path}`) !== undefined));

const hasKnownLayout = (actor: unknown) =>
  hasCharacteristics(actor, ['weaponSkill.base', 'willpower.base'], ['ws.base', 'wp.base']);

export const FOUNDRY_HERESY: CharacterFormat = {
  // Warhammer Fantasy has most of the same characteristics, but no `base` and no Perception.
  recognises: (actor) =>
    hasKnownLayout(actor) || hasCharacteristics(actor, ['weaponSkill', 'perception'], ['ws', 'per']),
  namePath: 'name',
  essentials: ['wounds', 'toughness'],
  listParts: (actor) => [
    ...listActorParts(actor),
    ...listTrainedSkills(getSystemData(actor)).map(({ source }) => ({ source, kind: 'skill' })),
  ],
  read(actor, sheet) {
    if (!hasKnownLayout(actor))
      refuse(
        "it is a Foundry VTT actor for Dark Heresy or Rogue Trader, but its layout is another project's. wyrd reads those whose characteristics each have a base. Put its figures in a CSV file instead.",
      );
    const system = getSystemData(actor);
    const isNpc = textAt(actor, 'type') === 'npc';
    const positive = (...paths: string[]) => Math.max(0, numberAt(system, ...paths) ?? 0) || undefined;
    readCharacteristics(actor, sheet);
    readWounds(actor, sheet);
    sheet.set('inf', positive('influence'));
    sheet.set('psy', positive('psy.rating') ?? readPsyRating(actor, sheet));
    sheet.set('fate', positive('fate.max'), numberAt(system, 'fate.value'));
    for (const count of ['fatigue', 'insanity', 'corruption']) sheet.set(count, positive(`${count}.value`, count));
    for (const { source, name, characteristic, bonus } of listTrainedSkills(system))
      if (bonus >= 0 && setSkill(sheet, name, characteristic, bonus)) sheet.use(source);
    for (const item of listItemsOfType(actor, 'skill')) readSkillItem(item, isNpc, sheet);
    readArmour(actor, sheet);
    leaveOutUnreadFields(sheet, system, isUnreadField);
    // The dh2e system adds no Strength Bonus, and its NPCs have theirs written into their melee damage.
    readWeapons(actor, sheet, isNpc && hasShortKeys(actor));
    leaveOutTraits(actor, sheet);
    readNotes(actor, sheet);
  },
};
