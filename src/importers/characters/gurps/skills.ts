// Stores GURPS skills and spells under names that no other stat has.

import { quoteValue } from '../../../engine/util/refusal.js';
import { type SheetBuilder, toStatName } from '../draft.js';

/** The stats that the game or the rule sets read as something other than a skill. */
const RESERVED_STATS = new Set(
  [
    'st dx iq ht will per hp fp basic-speed basic-move fright-check vision hearing taste-smell touch acute-vision',
    'dodge parry block dr armour daemon-aura initiative strength toughness wounds fatigue insanity level',
    'skill damage type melee psychic shots recoil ammo blast thrown immune resists vulnerable',
    'wields player pronouns about',
  ].flatMap((names) => names.split(' ')),
);

export interface Skill {
  readonly kind: string;
  readonly name: string;
  readonly level: number;
}

/**
 * Sets the level of each skill and spell, which is the highest if it is repeated. One with a reserved name gets its
 * kind appended, as in `block-spell`.
 */
export function setSkillLevels(sheet: SheetBuilder, skills: readonly Skill[]): void {
  const toKey = ({ kind, name }: Skill) => `${kind} ${toStatName(name)}`;
  const highest = new Map(skills.toSorted((a, b) => a.level - b.level).map((skill) => [toKey(skill), skill.level]));
  for (const skill of skills) {
    const { kind, name, level } = skill;
    const stat = toStatName(name);
    if (level !== highest.get(toKey(skill))) sheet.leaveOut(kind, `${name} ${level}`, 'repeated at a higher level');
    else if (!RESERVED_STATS.has(stat)) sheet.set(name, level);
    else {
      sheet.set(`${stat}-${kind}`, level);
      sheet.notes.push(
        `the ${kind} ${quoteValue(name)} is stored as ${stat}-${kind}, because ${stat} is another stat.`,
      );
    }
  }
}
