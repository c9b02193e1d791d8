// Reads an action as a stat block words it: "Melee Weapon Attack: +4 to hit. Hit: 5 (1d6 + 2) slashing damage."

import { normalizeDashes } from '../../../engine/parsing/values.js';
import { compact } from '../../../engine/util/text.js';
import { type DamageRoll, describeRoll, simplifyDice } from './attacks.js';
import { CONDITIONS, DND5E_DAMAGE_TYPES } from './stats.js';

/** What the text of an action says. */
export interface AttackText {
  /** Whether it describes an attack roll. */
  readonly isAttack: boolean;
  readonly bonus: number | undefined;
  /** What every hit deals. Of several attacks in one action, only the first counts. */
  readonly damage: readonly DamageRoll[];
  /** Every other roll, such as damage in two hands or after a failed save. */
  readonly otherRolls: readonly DamageRoll[];
  /** Describes a saving throw or a condition, if the text has one. */
  readonly effect: string | undefined;
  /** Says who can be attacked, if only a target in some state can be. */
  readonly target: string | undefined;
  /** Whether any words follow the damage of a hit. */
  readonly hasMoreText: boolean;
  /** Why the report names the action if it is not read. Undefined if it is only counted. */
  readonly reason: string | undefined;
}

/** A roll in the text, with the words on each side of it as far as the next roll. */
interface Mention extends DamageRoll {
  readonly before: string;
  /** Starts after the type of damage. */
  readonly after: string;
}

const TYPE = `(?:${DND5E_DAMAGE_TYPES.join('|')})\\b`;
const DICE = String.raw`\d{0,4}d\d{1,4}\b(?: ?[+-] ?\d{1,4}(?:d\d{1,4})?\b(?! ?\(| \d)){0,9}`;
/** Matches `5 (1d6 + 2)`, `1d6 + 2`, or a fixed amount of damage. The groups hold the dice, or else the amount. */
const ROLL = new RegExp(
  String.raw`(?:\b\d{1,4} ?)?\( ?(${DICE})(?: ?\))?|\b(?:\d{1,4} (?=\d))?(${DICE})|\b(\d{1,4})(?: \(\d{1,4}\))?(?= (?:${TYPE}|(?:\w+ )?damage))|(?<=Hit: )(\d{1,4})\b(?! ?[(\d])`,
  'gi',
);
/** Matches the words for a roll's type: all up to "damage", or else a type or a choice of types. */
const TYPE_WORDS = new RegExp(
  String.raw`^ ?(?:((?:(?!plus |and the )[\p{L}/-]+(?: \([^()]{1,30}\))?,? ){0,12}?)damage\b\)?|(${TYPE}(?:(?:,|,? or) ${TYPE}){0,12}))`,
  'iu',
);
/** Matches a term that only the text gives, as in "1d8 + the spell's level". */
const UNKNOWN_TERM = /^ ?(?:[+×*] ?[\p{L}@]|plus (?:PB|your|its|the)\b)/u;

/** The last choice matches the layout of an attack in any language: a label and a bonus, then a label and damage. */
const BONUS =
  /Attack(?: Roll)?[:. ]\W{0,3}?([+-] ?\d+)|([+-] ?\d+|\b\d+)\)? to hit(?! with spell)|^[^.:]{1,60}: ?([+-]\d+)(?= [^:]{1,150}: ?\d)/;
const HIT = /\bHit ?:/;
const ADDS = /(?:\bplus|\band|\+)(?: an? (?:additional|extra))? ?$/;
const LIMITS_ROLL = /^,? \(?(?:if|when|while|against|vs|to|on a|at the|unless|per|for each)\b/;
const CONDITION_WORD = /\b(?:if|when|while|with|in|must|DC|sav(?:e|ing))\b/i;
const SAVE = /\bDC ?\d|\bsaving throw/i;
const CONDITION_NAME = new RegExp(`\\b(?:${CONDITIONS.join('|')})\\b`, 'i');

/** What the report calls a saving throw whose DC is not known. */
export const SAVING_THROW = 'a saving throw';

export const WITH_ATTACK_ROLL = 'with an attack roll';
export const WITH_SAVE_DAMAGE = 'with damage and a saving throw';

/** Corrects dice that were scanned from print, such as `(1 d6` and `(ld1O`, and drops the average before them. */
const repairScannedDice = (text: string) =>
  text
    .replace(/(?<=Hit: ?)[\dlIOS]{1,3}(?= ?\()/g, '')
    .replace(/\([\dlI][\dO]? ?d[\dlI][\dO]?\b/g, (dice) =>
      dice.replace(/[lI]/g, '1').replace(/O/g, '0').replace(' ', ''),
    );

/** Matches the "plus" in `(1d8 + 2 plus 1d6)`, where both rolls have the type that follows. */
const INNER_PLUS = /(?<=\(\d{1,3}d\d{1,3}(?: ?[+-] ?\d{1,3})?) plus (?=\d{1,3}d\d{1,3}(?: ?[+-] ?\d{1,3})?\))/g;

function listMentions(text: string): Mention[] {
  // A d20 with a bonus and no average is the attack roll.
  const matches = [...text.matchAll(ROLL)].filter(([roll]) => !/^1?d20 ?[+-]/i.test(roll));
  const getEnd = (match: RegExpExecArray | undefined) => (match ? match.index + match[0].length : 0);
  return matches.map((match, index) => {
    const following = text.slice(getEnd(match), matches[index + 1]?.index);
    const [words = '', phrase, types] = TYPE_WORDS.exec(following) ?? [];
    const dice = (compact(match.slice(1))[0] ?? '').replaceAll(' ', '').toLowerCase();
    return {
      dice: UNKNOWN_TERM.test(following) ? undefined : simplifyDice(dice),
      type: (phrase ?? types ?? '').trim().toLowerCase(),
      before: text.slice(getEnd(matches[index - 1]), match.index),
      after: following.slice(words.length),
    };
  });
}

/** Returns the index of the roll that every hit starts with, or -1 if a hit deals no damage of its own. */
function findFirstDamage(text: string, mentions: readonly Mention[]): number {
  if (!HIT.test(text)) return mentions[0] && !/\b(?:if|when|must|DC|sav(?:e|ing))\b/i.test(mentions[0].before) ? 0 : -1;
  const index = mentions.findIndex(({ before }) => HIT.test(before));
  const lead = mentions[index]?.before.split(HIT)[1] ?? '';
  return /^\W*(?:(?:the )?(?:target|creature) takes )?$/i.test(lead) ? index : -1;
}

/** Returns the first of some rolls, and those in the same sentence that are added to it with no condition. */
function listCertainRolls([first, ...rest]: readonly Mention[]): Mention[] {
  const certain = first ? [first] : [];
  let isAlternative = false;
  for (const mention of rest) {
    const { before, after } = mention;
    const isAdded = ADDS.test(before);
    if (/[.;:]/.test(before) || SAVE.test(before) || !(isAdded || /\bor $/.test(before))) break;
    // In "A, or B in two hands, plus C", the condition ends the alternative, so C is added to both.
    isAlternative = !isAdded || (isAlternative && !CONDITION_WORD.test(before));
    if (isAlternative) continue;
    if (LIMITS_ROLL.test(after)) break;
    certain.push(mention);
  }
  return certain;
}

/** Whether a roll with no type may be damage. A d20 before "to hit" is the attack roll itself. */
const isDamageDice = ({ dice = '', after }: Mention) =>
  dice.includes('d') && !(/^1?d20\b/.test(dice) && after.includes('to hit'));

function describeEffect(text: string): string | undefined {
  const [, difficulty] = /\bDC ?(\d+)/.exec(text) ?? [];
  if (difficulty) return `an effect with DC ${difficulty}`;
  // Before "Hit:", a condition only says who can be attacked.
  const [condition] = CONDITION_NAME.exec(text.slice(Math.max(0, text.search(HIT)))) ?? [];
  return condition ? `an effect (${condition.toLowerCase()})` : SAVE.test(text) ? SAVING_THROW : undefined;
}

/** Describes the damage of a text that is not an attack, if it is like a breath weapon's or a Sneak Attack's. */
function describeDamage(text: string, mentions: readonly Mention[]): string | undefined {
  if (SAVE.test(text) && mentions.some(({ type }) => type !== '')) return WITH_SAVE_DAMAGE;
  const isExtra = mentions.some(({ before }) => /\b(?:extra|additional) $/.test(before.slice(-12)));
  return isExtra && /\bdamage\b/.test(text) && !/\bincluded in\b/.test(text) ? 'with extra damage' : undefined;
}

const TARGET_STATE = new RegExp(`\\b(?:${CONDITIONS.join('|')}|willing|grappling|attached|swallowed)\\b`, 'i');

/** Returns the target of an attack if it must be in some state, as in "one prone creature". */
function findLimitedTarget(text: string): string | undefined {
  const [target = ''] = /(?<=, )one (?:[^.:()]|(?<=ft)\.){1,200}(?=\.? ?Hit ?:)/.exec(text) ?? [];
  return TARGET_STATE.test(target) && !/\bnot\b|n['’]t\b/.test(target) ? target.trim() : undefined;
}

/**
 * Parses an action's plain text. The damage of a text that is not an attack is its first roll and those added to it.
 */
export function parseAttackText(raw: string): AttackText {
  const text = repairScannedDice(normalizeDashes(raw).replace(/[*_]/g, '').replace(/\s+/g, ' ')).replace(
    INNER_PLUS,
    '+',
  );
  const [stated] = compact(BONUS.exec(text)?.slice(1));
  const mentions = listMentions(text);
  const start = findFirstDamage(text, mentions);
  const damage = start < 0 ? [] : listCertainRolls(mentions.slice(start));
  const isAttack = stated !== undefined || /\bto hit\b(?! with spell)|Attack(?: Roll)?:/.test(text);
  const certain = new Set(damage);
  const last = damage.at(-1);
  // Without a known type, the words after a roll may be its type in another language.
  const rest = last ? (last.type ? last.after : last.after.replace(/^[^.]*/, '')) : (text.split(HIT)[1] ?? '');
  return {
    isAttack,
    bonus: stated === undefined ? undefined : Number(stated.replace(' ', '')),
    damage,
    otherRolls: mentions.filter((each) => !certain.has(each) && (each.type || isDamageDice(each))),
    effect: describeEffect(text),
    target: findLimitedTarget(text),
    hasMoreText: (isAttack || HIT.test(text)) && /\p{L}/u.test(rest),
    reason: stated === undefined ? describeDamage(text, mentions) : WITH_ATTACK_ROLL,
  };
}

/** Returns a test for whether a roll has the same first dice as any of `rolls`, whatever its bonus. */
export function matchDiceOf(rolls: readonly DamageRoll[]): (roll: DamageRoll) => boolean {
  const getKey = ({ dice = '' }: DamageRoll) => /\b\d*d\d+/.exec(dice)?.[0].replace(/^d/, '1d') ?? dice;
  const keys = new Set(rolls.map(getKey));
  return (roll) => keys.has(getKey(roll));
}

/**
 * Describes what an attack's text has besides its damage, followed by `known`, which the file's own fields gave. Rolls
 * whose dice are among `knownRolls` are not described again.
 */
export function listExtras(
  { otherRolls, effect, hasMoreText }: AttackText,
  known: readonly string[] = [],
  knownRolls: readonly DamageRoll[] = [],
): string[] {
  const isKnown = matchDiceOf(knownRolls);
  const rolls = otherRolls
    .filter((roll) => !isKnown(roll))
    .map((roll) => (roll.type ? `in some cases ${describeRoll(roll)}` : `another ${roll.dice}`));
  const isRepeat = (extra: string) => extra === SAVING_THROW && effect?.includes('DC');
  const extras = compact([...rolls, effect, ...known.filter((extra) => !isRepeat(extra))]);
  return extras.length === 0 && hasMoreText ? ['a further effect'] : extras;
}
