// Works out which stat each column of a spreadsheet of characters holds, from the many ways to head it.

import type { StatLookup } from '../../campaign/state/sheets/edits.js';
import { findStatName, getItemOf, stripItem } from '../../engine/declaration/stats.js';
import { findChoice, normalizeSpelling } from '../../engine/parsing/values.js';
import { ABILITIES, SKILLS } from './dnd5e/stats.js';
import type { ImportLookup } from './draft.js';

const withDamage = (...words: string[]) =>
  words.flatMap((word) => [word, `damage ${word}`, `dam ${word}`, `dmg ${word}`]);

/** The headings that stat blocks use for some stats. */
export const HEADINGS = {
  ac: ['ac', 'armour class'],
  hp: ['hit points'],
  cr: ['cr', 'challenge', 'challenge rating'],
  bonus: ['attack bonus', 'attack mod', 'to hit'],
  type: ['damage type'],
  immune: withDamage('immunities', 'immunity', 'immune'),
  // "Damage Resistance" is left for GURPS, where it is armour.
  resists: withDamage('resistances', 'resists', 'resist'),
  vulnerable: withDamage('vulnerabilities', 'vulnerability', 'vulnerable', 'vuln', 'weaknesses'),
};

const NAME_HEADINGS = ['name', 'character'];
/** Headings that give the name only in a file that has none of the usual ones. */
const OTHER_NAME_HEADINGS = ['monster', 'creature', 'npc', 'pc', 'combatant']
  .flatMap((word) => [word, `${word}s`, `${word} name`])
  .concat('character name', 'char name', 'characters', 'names', 'players', 'enemy', 'enemy name');

export const stripCurrentPrefix = (heading: string): string => heading.replace(/^current[-_ ]*/i, '');

/** Returns the known stat that a heading names, with or without an item in front. */
export const findColumnStat = (heading: string, { stats, inUse }: StatLookup): string | undefined =>
  findStatName(stripCurrentPrefix(heading), stats, inUse) ?? findStatName(stripItem(heading), stats);

/** Returns the function that gives the column for a heading in a file, or undefined if the heading is not known. */
export function createColumnFinder(text: string, lookup: StatLookup): (heading: string) => string | undefined {
  const hasUsualHeading = /(?:^|[,;\t|])[ "]*(?:name|character)[ "]*(?:$|[,;\t|])/im.test(text);
  return (heading) => {
    if (findChoice(heading, hasUsualHeading ? NAME_HEADINGS : OTHER_NAME_HEADINGS)) return 'name';
    const stat = Object.entries(HEADINGS).find(([, spellings]) => findChoice(heading, spellings))?.[0];
    // "Type" is kept apart from "Damage Type", since it is usually the kind of creature.
    if (normalizeSpelling(heading) === 'type') return 'Type';
    return stat ?? (findColumnStat(heading, lookup) && heading);
  };
}

/** Other headings for stats, the likeliest first. */
type Spellings = Readonly<Record<string, readonly string[]>>;

const forEachAbility = (spell: (ability: string, name: string) => [string, string[]]): Spellings =>
  Object.fromEntries(Object.entries(ABILITIES).map(([ability, name]) => spell(ability, name)));

const spellAbility = (ability: string, name: string) => [
  name,
  ...[name, ability].flatMap((word) => [`${word} score`, `abilities ${word}`, `stats ${word}`]),
];

/** The headings whose meaning depends on the game: Health is hit points in one, and an attribute in another. */
const GAME_SPELLINGS: Readonly<Record<string, Spellings>> = {
  dnd5e: {
    ...forEachAbility((ability, name) => [ability, spellAbility(ability, name)]),
    ...forEachAbility((ability, name) => [
      `${ability}-save`,
      [ability, name].flatMap((word) => [
        `${word} save`,
        `${word} saving throw`,
        `save ${word}`,
        `saves ${word}`,
        `saving throws ${word}`,
        `${word} sv`,
      ]),
    ]),
    ...Object.fromEntries(
      Object.values(SKILLS).map(([skill]) => [skill.replaceAll(' ', '-'), [`skill ${skill}`, `skills ${skill}`]]),
    ),
    int: [...spellAbility('int', 'intelligence'), 'intel'],
    cha: [...spellAbility('cha', 'charisma'), 'chr'],
    hp: ['health', 'health points', 'avg hp', 'average hp', 'hp avg', 'hp average', 'average hit points', 'base hp'],
    ac: ['armour', 'base ac', 'ac value', 'total ac'],
    bonus: ['attack modifier', 'atk bonus', 'atk mod', 'hit bonus', 'to hit bonus', 'hit mod', 'hit modifier'],
    damage: ['dmg', 'damage dice', 'damage roll', 'dmg roll', 'dmg dice', 'attack damage', 'weapon damage'],
    'damage-bonus': ['damage mod', 'damage modifier', 'dmg bonus', 'dmg mod'],
    'temp-hp': ['temporary hp', 'temporary hit points', 'hp temp', 'thp'],
    dc: ['spell save dc', 'spell dc', 'save dc'],
  },
  gurps: {
    st: ['strength'],
    dx: ['dexterity'],
    iq: ['intelligence'],
    ht: ['health'],
    fp: ['fatigue points'],
    dr: ['damage resistance'],
    'basic-speed': ['speed'],
    damage: ['dmg'],
  },
  rt: {
    strength: ['s', 'str'],
    toughness: ['t', 'tough'],
    ag: ['agility', 'agi'],
    wp: ['wil'],
    fel: ['fellowship'],
    wounds: ['w'],
    pen: ['penetration'],
    damage: ['dmg'],
  },
};

/** The stats that a spreadsheet often gives twice, as a full and a current value. */
const POOLS: Spellings = { hp: ['hp', 'hit points'], wounds: ['wounds'], fp: ['fp'] };
const FULL_WORDS = ['max', 'maximum', 'total', 'full'];
const CURRENT_WORDS = ['current', 'curr', 'cur', 'remaining', 'left'];

/** Returns the first of `spellings` that is among the headings, as it is written there, ignoring punctuation. */
function findHeading(headings: readonly string[], spellings: readonly string[]): string | undefined {
  const simplify = (text: string) => normalizeSpelling(text.replace(/[.:()]/g, ''));
  return spellings.flatMap((spelling) => headings.filter((heading) => simplify(heading) === simplify(spelling)))[0];
}

/** Returns the headings of a pool's full and current values, each with the stat that it sets. */
function namePoolColumns(headings: readonly string[], pool: string, names: readonly string[]): [string, string][] {
  const findWith = (words: readonly string[]) =>
    findHeading(
      headings,
      names.flatMap((name) => words.flatMap((word) => [`${word} ${name}`, `${name} ${word}`])),
    );
  const plain = findHeading(headings, names);
  const full = findWith(FULL_WORDS) ?? plain;
  const current = findWith(CURRENT_WORDS) ?? (full === plain ? undefined : plain);
  const named: [string | undefined, string][] = [
    [full, pool],
    [current, `current-${pool}`],
  ];
  // With both others there, a plain heading must not overwrite either.
  if (plain !== full && plain !== current) named.push([plain, `other-${pool}`]);
  return named.flatMap(([heading, stat]) => (heading ? [[heading, stat]] : []));
}

/** Whether a spreadsheet is the fifth edition's, as one with an armour class is whatever the campaign's game. */
export const isDnd5eSheet = (headings: readonly string[], game?: string): boolean =>
  game === 'dnd5e' || headings.includes('ac');

/**
 * Renames the headings that come from nested data, such as `speed.walk`, which would otherwise make items. A heading
 * such as `sword.damage` shows that its first part is an item.
 */
function nameNestedColumns(headings: readonly string[], lookup: StatLookup): [string, string][] {
  const items = new Set(headings.filter((heading) => findColumnStat(heading, lookup)).map(getItemOf));
  return headings.flatMap((heading) =>
    heading.includes('.') && !items.has(getItemOf(heading)) ? [[heading, heading.replace('.', '-')]] : [],
  );
}

/** Names the columns of numbered attacks, such as `atk1_tohit`, as the stats of items. */
function nameAttackColumns(headings: readonly string[]): [string, string][] {
  const { bonus = [], damage = [] } = GAME_SPELLINGS.dnd5e ?? {};
  const spellings = { bonus: [...HEADINGS.bonus, ...bonus, 'hit'], damage: ['damage', ...damage] };
  return headings.flatMap((heading) => {
    const [, number, rest = ''] = /^(?:atk|attack|weapon)(\d)(.+)/.exec(normalizeSpelling(heading)) ?? [];
    const [stat] = Object.entries(spellings).find(([, others]) => findChoice(rest, others)) ?? [];
    return stat ? [[heading, `attack-${number}.${stat}`]] : [];
  });
}

/** Returns the stat for each heading that is another spelling of one. */
export function nameColumns(headings: readonly string[], lookup: ImportLookup): Map<string, string> {
  const isDnd5e = isDnd5eSheet(headings, lookup.game);
  const spellings = GAME_SPELLINGS[isDnd5e ? 'dnd5e' : (lookup.game ?? '')] ?? {};
  const named = new Map(isDnd5e ? [...nameNestedColumns(headings, lookup), ...nameAttackColumns(headings)] : []);
  for (const [stat, others] of Object.entries({ ...POOLS, ...spellings })) {
    const pool = POOLS[stat];
    if (pool) {
      const usual = namePoolColumns(headings, stat, pool);
      const hasFull = usual.some(([, each]) => each === stat);
      for (const pair of hasFull ? usual : namePoolColumns(headings, stat, [...pool, ...others])) named.set(...pair);
    } else {
      const heading = findHeading(headings, [stat, ...others]);
      if (heading) named.set(heading, stat);
    }
  }
  return named;
}
