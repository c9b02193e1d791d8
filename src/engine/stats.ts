/** Whose an input or a consequence is, and the flag that names that character. */
export const PARTIES = { actor: 'as', other: 'against', recipient: 'to', interceptor: 'interceptor' } as const;
export type Party = keyof typeof PARTIES;

/** What a character's sheet can hold. */
export const STATS = {
  wp: 'Willpower, d100',
  psy: 'Psy Rating',
  int: 'Intelligence',
  per: 'Perception',
  psyniscience: 'Psyniscience',
  logic: 'Logic',
  ws: 'Weapon Skill',
  bs: 'Ballistic Skill',
  strength: 'Strength, d100',
  toughness: 'Toughness',
  initiative: 'Initiative',
  sagacity: 'Sagacity',
  nerve: 'Nerve',
  leadership: 'Leadership',
  wounds: 'Wounds left',
  hp: 'Hit points',
  fatigue: 'Levels of fatigue',
  insanity: 'Insanity points',
  will: 'Will, 3d6',
  ht: 'Health',
  st: 'Strength, 3d6',
  'acute-vision': 'Acute Vision',
  chr: 'Charisma',
  cml: 'Comeliness',
  arr: 'Anti-Radiation Resistance',
  level: 'Highest level',
  classed: 'A Psi(-9) character: yes or no',
} as const;
export type Stat = keyof typeof STATS;

/** What an outcome field does to a sheet. */
export interface Consequence {
  readonly whose: Party;
  readonly stat: Stat;
  /** `loses-for-good` lowers the full value too, so that no rest restores it. */
  readonly how: 'gains' | 'loses' | 'loses-for-good' | 'becomes';
}

export function affects(whose: Party, how: Consequence['how'], stat: Stat): Consequence {
  return { whose, how, stat };
}
