// Corrects what spreadsheets of fifth edition characters write differently from a sheet.

import { normalizeSpelling } from '../../../../engine/parsing/values.js';
import { formatSigned } from '../../../../engine/util/text.js';
import type { CharacterDraft } from '../../draft.js';
import { getAverage } from '../attacks.js';
import { ABILITIES, describeInitiative, SKILLS, toModifier } from '../stats.js';

/** The ability behind each save and skill, by its normalized name. */
const ABILITY_OF = new Map<string, string>([
  ...Object.keys(ABILITIES).map((ability) => [normalizeSpelling(`${ability} save`), ability] as const),
  ...Object.values(SKILLS).map(([skill, ability]) => [normalizeSpelling(skill), ability] as const),
]);

const findValue = ({ stats }: CharacterDraft, stat: string) =>
  stats.find(([name]) => normalizeSpelling(name) === normalizeSpelling(stat))?.[1];

/**
 * Leaves out saves and skills of 0 if the file writes 0 for those that a stat block does not list. That shows where a
 * 0 is less than the ability's own modifier, and leaving it out lets the modifier count.
 */
function dropPlaceholderZeros(drafts: readonly CharacterDraft[]): readonly CharacterDraft[] {
  const isZeroBonus = ([name, value]: readonly [string, string]) =>
    ABILITY_OF.has(normalizeSpelling(name)) && Number(value) === 0;
  const isBelowModifier = (draft: CharacterDraft, name: string) =>
    Number(findValue(draft, ABILITY_OF.get(normalizeSpelling(name)) ?? '')) >= 12;
  if (!drafts.some((draft) => draft.stats.some((pair) => isZeroBonus(pair) && isBelowModifier(draft, pair[0]))))
    return drafts;
  const note = 'a save or skill of 0 is read as not listed, since some are below their ability modifier.';
  return drafts.map((draft) => ({
    ...draft,
    stats: draft.stats.filter((pair) => !isZeroBonus(pair)),
    notes: [...(draft.notes ?? []), note],
  }));
}

/** Leaves out an armour class of 0, which in the fifth edition stands for a missing one. */
const dropZeroArmourClass = (draft: CharacterDraft): CharacterDraft => ({
  ...draft,
  stats: draft.stats.filter(([name, value]) => name !== 'ac' || Number(value) !== 0),
});

/** Returns an ability's modifier, from its score or from a column of modifiers. NaN if the row has neither. */
function findModifier(draft: CharacterDraft, ability: string): number {
  const score = findValue(draft, ability);
  return score ? toModifier(Number(score)) : Number(findValue(draft, `${ability}-mod`));
}

/** Adds a column of damage bonuses to dice that have none. Any other damage may include it, so that is reported. */
function addDamageBonus(draft: CharacterDraft): CharacterDraft {
  const [damage, bonus] = [findValue(draft, 'damage'), Number(findValue(draft, 'damage-bonus'))];
  if (!damage || !Number.isInteger(bonus) || bonus === 0) return draft;
  if (!/^\d*d\d+$/i.test(damage))
    return { ...draft, notes: ['the damage bonus is not added to damage that is a number, or has a bonus already.'] };
  const stats = draft.stats.map(([name, value]): [string, string] => [
    name,
    normalizeSpelling(name) === 'damage' ? `${damage}${formatSigned(bonus)}` : value,
  ]);
  return { ...draft, stats, notes: ['the damage bonus is added to the damage dice.'] };
}

/**
 * Replaces hit points that are dice with their average. Dice with no bonus are hit dice, which each add Constitution.
 */
function averageHitDice(draft: CharacterDraft): CharacterDraft {
  const [dice, count, bonus] = /^(\d+)d\d+([+-]\d+)?$/i.exec(findValue(draft, 'hp') ?? '') ?? [];
  if (!dice) return draft;
  const modifier = findModifier(draft, 'con') || 0;
  const hp = Math.max(1, Math.floor(getAverage(dice)) + (bonus ? 0 : Number(count) * modifier));
  const note = 'hit points that are dice are averaged. If they have no bonus, each die adds the Constitution modifier.';
  return {
    ...draft,
    stats: draft.stats.map(([name, value]) => [name, name === 'hp' ? String(hp) : value]),
    notes: [...(draft.notes ?? []), note],
  };
}

/** Wields the first numbered attack that has a bonus and damage, unless the row has another attack. */
function wieldNumberedAttack(draft: CharacterDraft): CharacterDraft {
  const item = draft.stats
    .flatMap(([name]) => /^attack-\d(?=\.damage$)/.exec(name) ?? [])
    .find((each) => findValue(draft, `${each}.bonus`));
  if (!item || findValue(draft, 'wields') || findValue(draft, 'damage')) return draft;
  return { ...draft, stats: [...draft.stats, ['wields', item]] };
}

/** The highest modifier of a player's character. A file whose abilities are all this low does not hold scores. */
const MAX_USUAL_MODIFIER = 5;

/** Renames the abilities, as in `dex-mod`, if the file gives their modifiers in place of their scores. */
function renameModifiers(drafts: readonly CharacterDraft[]): readonly CharacterDraft[] {
  const isAbility = (name: string) => Object.hasOwn(ABILITIES, name);
  const values = drafts.flatMap(({ stats }) => stats.flatMap(([name, value]) => (isAbility(name) ? value : [])));
  const areLow = values.length > 1 && values.every((value) => Number(value) <= MAX_USUAL_MODIFIER);
  const areSigned =
    values.some((value) => /^[+-]/.test(value)) && !values.some((value) => Number(value) > 10 && /^\d/.test(value));
  if (!areLow && !areSigned) return drafts;
  return drafts.map((draft) => ({
    ...draft,
    stats: draft.stats.map(([name, value]) => [isAbility(name) ? `${name}-mod` : name, value]),
    notes: [
      ...(draft.notes ?? []),
      'the abilities are read as modifiers, since they are signed or too low for scores.',
    ],
  }));
}

/** Reports a column of initiative that differs from the Dexterity modifier. It stays on the sheet as a stat. */
function reportInitiative(draft: CharacterDraft): CharacterDraft {
  const find = (pattern: RegExp) => draft.stats.find(([name]) => pattern.test(normalizeSpelling(name)))?.[1];
  // Beside a column for the bonus, a plain "Initiative" holds a roll.
  const bonus = find(/^init(?:iative)?(?:bonus|mod\w*)$/) ?? find(/^init(?:iative)?$/);
  if (bonus === undefined || Number(bonus) === findModifier(draft, 'dex')) return draft;
  return { ...draft, leftOut: [...draft.leftOut, describeInitiative(bonus)] };
}

/** Applies every correction to the characters of one file. In a campaign of another game, an armour class may be 0. */
export const correctDnd5eRows = (drafts: readonly CharacterDraft[], game?: string): readonly CharacterDraft[] =>
  renameModifiers(dropPlaceholderZeros(drafts.map(addDamageBonus)))
    .map((draft) => (game === 'dnd5e' ? dropZeroArmourClass(draft) : draft))
    .map(averageHitDice)
    .map(wieldNumberedAttack)
    .map(reportInitiative);
