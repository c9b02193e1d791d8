// Imports a monster from a 5etools bestiary, by converting it to the layout of 5e-database.

import { isObject, type JsonObject } from '../../../engine/parsing/json.js';
import { checkLimit, LIMITS } from '../../../engine/util/limits.js';
import { refuse } from '../../../engine/util/refusal.js';
import { formatSigned, joinSentences } from '../../../engine/util/text.js';
import { entriesAt, listAt, numberAt, textAt, valueAt } from '../../json.js';
import { entryToText } from '../../tables/markup/five-e-tools.js';
import type { CharacterFormat, SheetBuilder } from '../draft.js';
import { listStatBlockParts, SRD_MONSTER } from './srd-monster.js';
import { ABILITIES, describeInitiative, parseChallengeRating, toModifier, toProficiency } from './stats.js';

/** The lists of a stat block, and what each holds. */
const LISTS = {
  action: 'action',
  bonus: 'bonus action',
  reaction: 'reaction',
  legendary: 'legendary action',
  mythic: 'mythic action',
  trait: 'trait',
  spellcasting: 'spell list',
  variant: 'variant',
  _versions: 'variant',
};

/** Converts an action to a name and a description as a printed stat block has them. */
function convertAction(action: unknown): JsonObject {
  const entries = [...listAt(action, 'entries'), ...listAt(action, 'text')].map((entry) =>
    typeof entry === 'string' ? entry.replace(/\{@atkr? [^{}]*\}/g, 'Attack:') : entry,
  );
  return { name: entryToText(textAt(action, 'name')), desc: entryToText(entries) };
}

/** Lists the clauses of `resist`, `immune` or `vulnerable`. An entry that is an object has a condition. */
function listDamageClauses(parent: unknown, key: string, depth = 0): string[] {
  checkLimit(LIMITS.nesting, depth);
  if (textAt(parent, key)) return [textAt(parent, key)];
  // Plain types go first, or an earlier entry's condition would seem to cover them.
  const entries = listAt(parent, key).toSorted((a, b) => Number(isObject(a)) - Number(isObject(b)));
  return entries.map((entry) => {
    if (!isObject(entry)) return String(entry);
    const types = listDamageClauses(entry, key, depth + 1).join(' ');
    return joinSentences(textAt(entry, 'preNote'), types, textAt(entry, 'note', 'special')).replaceAll(';', ',');
  });
}

/** Converts the armour classes, of which the first is the usual one. */
function convertArmourClass(monster: JsonObject): unknown {
  if (!Array.isArray(monster.ac)) return Number.parseInt(textAt(monster, 'ac'), 10);
  return monster.ac.map((entry) => ({
    value: isObject(entry) ? entry.ac : entry,
    desc: entryToText(valueAt(entry, 'condition') ?? listAt(entry, 'from')),
  }));
}

/** Converts the map of saves or of skills to entries of `proficiencies`. */
const convertBonuses = (monster: JsonObject, key: string, label: string) =>
  entriesAt(monster, key).map(([name, value]) => ({ name: `${label}: ${name}`, value }));

const ADVANTAGE_MODES = { adv: 'with advantage', dis: 'with disadvantage' };

/** Reports initiative that is not a plain Dexterity roll. `proficiency` says how many times that bonus is added. */
function reportInitiative(monster: JsonObject, sheet: SheetBuilder): void {
  const modifier = toModifier(numberAt(monster, 'dex') ?? 10);
  const proficiency = toProficiency(parseChallengeRating(textAt(monster, 'cr.cr', 'cr')) ?? 0);
  const bonus =
    numberAt(monster, 'initiative', 'initiative.initiative') ??
    modifier + proficiency * (numberAt(monster, 'initiative.proficiency') ?? 0);
  const mode = textAt(ADVANTAGE_MODES, textAt(monster, 'initiative.advantageMode'));
  if (bonus !== modifier || mode) sheet.leftOut.push(describeInitiative(joinSentences(formatSigned(bonus), mode)));
}

/** The earliest files give every figure as text, and what an action does under `text`. */
const isEarlyLayout = (monster: JsonObject) =>
  typeof monster.hp === 'string' && 'passive' in monster && 'cr' in monster;

/** Returns the entries of one of the lists. The earliest files give a list of one as that one entry. */
const listEntries = (monster: JsonObject, key: string) =>
  textAt(monster, `${key}.name`) ? [monster[key]] : listAt(monster, key);

export const FIVE_E_TOOLS_MONSTER: CharacterFormat = {
  recognises: (monster) =>
    textAt(monster, 'source') !== '' &&
    (isObject(monster._copy) ||
      ((isObject(monster.hp) || isEarlyLayout(monster)) &&
        ['ac', ...Object.keys(ABILITIES)].every((key) => key in monster))),
  namePath: 'name',
  essentials: SRD_MONSTER.essentials,
  listParts: (monster) =>
    listStatBlockParts(
      Object.fromEntries(Object.keys(LISTS).map((key) => [key, listEntries(monster, key)])),
      LISTS,
      convertAction,
    ),
  read(monster, sheet) {
    if (monster._copy) refuse('it is a 5etools copy of another monster. Import that one, and change its sheet.');
    const actions = new Map<unknown, JsonObject>();
    const convertLists = (...keys: string[]) =>
      keys
        .flatMap((key) => listEntries(monster, key))
        .map((action) => actions.set(action, convertAction(action)).get(action));
    const proficiencies = [
      ...convertBonuses(monster, 'save', 'Saving Throw'),
      ...convertBonuses(monster, 'skill', 'Skill'),
    ];
    const converted = {
      ...Object.fromEntries(Object.entries(ABILITIES).map(([key, name]) => [name, monster[key]])),
      hit_points: numberAt(monster, 'hp.average', 'hp.special') ?? /^\d+(?= ?\(|$)/.exec(textAt(monster, 'hp'))?.[0],
      saves: textAt(monster, 'save'),
      skills: textAt(monster, 'skill'),
      spells: monster.spells,
      armor_class: convertArmourClass(monster),
      challenge_rating: textAt(monster, 'cr.cr', 'cr'),
      proficiencies,
      damage_immunities: listDamageClauses(monster, 'immune'),
      damage_resistances: listDamageClauses(monster, 'resist'),
      damage_vulnerabilities: listDamageClauses(monster, 'vulnerable'),
      condition_immunities: monster.conditionImmune,
      actions: convertLists('action'),
      bonus_actions: convertLists('bonus'),
      reactions: convertLists('reaction'),
      legendary_actions: convertLists('legendary', 'mythic'),
    };
    SRD_MONSTER.read(converted, sheet);
    for (const [action, asRead] of actions) if (sheet.used.has(asRead)) sheet.use(action);
    for (const entry of proficiencies)
      if (!sheet.used.has(entry)) sheet.leaveOut('stat', entry.name, 'that could not be found or worked out');
    reportInitiative(monster, sheet);
  },
};
