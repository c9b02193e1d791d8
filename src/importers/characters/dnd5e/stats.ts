// The fifth edition's names for stats, which its readers share.

import type { Omission } from '../../report.js';

/** The abilities, by their stats' names. */
export const ABILITIES = {
  str: 'strength',
  dex: 'dexterity',
  con: 'constitution',
  int: 'intelligence',
  wis: 'wisdom',
  cha: 'charisma',
};

/** Each skill's name and usual ability, by its key in Foundry. */
export const SKILLS = {
  acr: ['acrobatics', 'dex'],
  ani: ['animal handling', 'wis'],
  arc: ['arcana', 'int'],
  ath: ['athletics', 'str'],
  dec: ['deception', 'cha'],
  his: ['history', 'int'],
  ins: ['insight', 'wis'],
  itm: ['intimidation', 'cha'],
  inv: ['investigation', 'int'],
  med: ['medicine', 'wis'],
  nat: ['nature', 'int'],
  prc: ['perception', 'wis'],
  prf: ['performance', 'cha'],
  per: ['persuasion', 'cha'],
  rel: ['religion', 'int'],
  slt: ['sleight of hand', 'dex'],
  ste: ['stealth', 'dex'],
  sur: ['survival', 'wis'],
} as const;

export const PHYSICAL_DAMAGE_TYPES = ['bludgeoning', 'piercing', 'slashing'];

export const DND5E_DAMAGE_TYPES = [
  ...PHYSICAL_DAMAGE_TYPES,
  ...'acid cold fire force lightning necrotic poison psychic radiant thunder'.split(' '),
];

export const CONDITIONS = [
  ...'blinded charmed deafened exhaustion frightened grappled incapacitated invisible'.split(' '),
  ...'paralyzed paralysed petrified poisoned prone restrained stunned unconscious'.split(' '),
];

const MAX_QUOTED_LENGTH = 160;

/** Quotes a clause of a stat block for the report. Its condition comes last, so it gets more room than a name. */
export function quoteClause(text: string): string {
  const isLong = text.length > MAX_QUOTED_LENGTH;
  return `"${isLong ? `${text.slice(0, MAX_QUOTED_LENGTH).replace(/ \S*$/, '')}...` : text}"`;
}

export const toModifier = (score: number): number => Math.floor((score - 10) / 2);

/** Returns the proficiency bonus for a level or a challenge rating. */
export const toProficiency = (level: number): number => Math.floor((Math.max(1, level) + 7) / 4);

/** Converts a challenge rating such as `1/4` or `½` into a number. Returns undefined for anything else. */
export function parseChallengeRating(text: string): number | undefined {
  const [, whole, divisor = 1] = /^(\d+(?:\.\d+)?)(?: ?[/⁄] ?([248]))?$/.exec(text.normalize('NFKC')) ?? [];
  return whole === undefined ? undefined : Number(whole) / Number(divisor);
}

/** Describes a bonus to initiative that is not the Dexterity modifier, which is what the game rolls with. */
export const describeInitiative = (bonus: string): Omission => ({
  kind: 'initiative bonus',
  plural: 'initiative bonuses',
  reason: 'that a fight does not use, since it rolls with Dexterity alone',
  name: bonus,
  isMajor: true,
});
