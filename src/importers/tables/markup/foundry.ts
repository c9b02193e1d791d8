// Converts the dice, inline rolls and links in Foundry VTT's texts.

import { joinSentences } from '../../../engine/util/text.js';
import { stripHtml } from './html.js';
import { formatInlineRoll, INLINE_ROLL, keepDiceAsText, splitFlavour } from './inline-rolls.js';

/** Whether Foundry dice limit their explosions or rerolls, as in `6d10x5=10`. wyrd's notation cannot express that. */
export const hasCappedModifier = (dice: string): boolean => /d\d+\S*?(?:xo?|rr?)\d+[<>=]/i.test(dice);

/**
 * Translates Foundry's dice notation to wyrd's. In Foundry, `r` rerolls once, `rr` rerolls repeatedly, `x` explodes and
 * `cs` counts successes.
 */
export function translateFoundryDice(dice: string): string {
  if (hasCappedModifier(dice)) return dice;
  return dice.replace(/(?<=d\d+)[a-z][\w<>=]*/gi, (modifiers) =>
    modifiers
      .replace(/(?<![a-z])r(r?)(?![a-z])/g, (_, forever) => (forever ? 'r' : 'ro'))
      .replace(/(?<![a-z])x(\d*)(?![a-z])/g, (_, face) => (face ? `!=${face}` : '!'))
      .replace(/c[sf](?=[<>=])/g, '')
      .replace(/c[sf](?=\d)/g, '=')
      .replace(/df(?=[<>=])/g, 'f'),
  );
}

const LABELLED_ROLL = new RegExp(String.raw`${INLINE_ROLL.source}(?:\{([^{}]*)\})?`, 'g');

/** Options of an inline command that only say how to show it. */
const DISPLAY_OPTION = /^(?:(?:format|average|extended|activity|apply|passive|rules)=.*|average|extended)$/;

/**
 * Converts a game system's own command, such as `/damage 1d6 type=psychic`, to words. The command's name ends them,
 * unless the text that follows says it already.
 */
function commandToText(command: string, args: string, following: string): string {
  const isTest = ['save', 'check', 'skill'].includes(command);
  const words = (isTest ? args.replace(/^(.*?) (?:dc=)?(\d+)(?= |$)/, 'dc=$2 $1') : args)
    .split(/\s+/)
    .filter((word) => !DISPLAY_OPTION.test(word))
    .map((word) => word.replace(/^dc=/, 'DC ').replace(/^\w+=/, '').replaceAll('"', ''));
  const isSaid =
    command === 'item' || /^\s*(?:(?:\w+ )?damage|sav|check|heal|hit points|attack|to hit)/i.test(following);
  return joinSentences(...words, !isSaid && !words.at(-1)?.startsWith(command) && command);
}

/**
 * Converts the content of a Foundry inline roll, such as `/r 2d6[fire]`, and its label into row text with wyrd's dice.
 */
function convertInlineRoll(inside: string, label: string | undefined, following: string, warnings: string[]): string {
  const [, command = '', formula = ''] = /^(?:\/(\w+)\s*)?([^#]*)/.exec(inside.trim()) ?? [];
  const { dice, flavour } = splitFlavour(formula);

  if (command && !/^(?:\w*r|\w*roll)$/.test(command))
    return label ?? commandToText(command, joinSentences(dice, flavour), following);
  const roll = hasCappedModifier(dice)
    ? keepDiceAsText(dice, warnings)
    : formatInlineRoll(translateFoundryDice(dice), warnings);
  if (label && !roll.startsWith('[[') && /d\d/.test(label)) return label;
  // A label often repeats the dice, which must be rolled only once.
  const repeated = /\d*d\d+(?: ?[+-] ?\d+(?:d\d+)?)*/;
  return label && repeated.test(label) ? label.replace(repeated, () => roll) : joinSentences(label, roll, flavour);
}

/** Matches a link or a system's own tag, such as `@UUID[…]{Prone}` or `@Check[will|dc:20]`, with any label. */
const LINK = /[@&](\w+)\[((?:[^[\]]|\[[^[\]]{0,80}\]){0,400})\](?:\{([^{}]*)\})?/g;

/** Returns the words for a tag that has options, such as `type:will|dc:20`. Most options only say how to show it. */
function optionsToText(options: string): string {
  const read = (key: string) => new RegExp(`(?:^|\\|)${key}:([^|]*)`).exec(options)?.[1];
  const [dc, distance] = [read('dc'), read('distance')];
  const type = read('type') ?? /^[^|:]*(?=\||$)/.exec(options)?.[0];
  return joinSentences(
    dc && `DC ${dc}`,
    distance && `${distance}-foot`,
    /\bbasic(?!:false)/.test(options) && 'basic',
    type,
  );
}

/** Returns the text of a link without a label. Links made from 5etools have the form `name|source|text`. */
function linkToText(kind: string, target: string): string {
  if (kind === 'Check' || kind === 'Template') return optionsToText(target);
  if (kind === 'Damage') return joinSentences(...Object.values(splitFlavour(target.replace(/\|.*/, ''))));
  const [name = '', source, text] = target.split('|');
  if (source !== undefined) return text || name;
  // A module's own tag may hold a figure, as @weight[0.1] does.
  if (/^[\d.,+ -]+$|^\d*d\d+\b/.test(name)) return `${kind} ${name}`;
  const last = name.replace(/ \w+=.*/, '').replace(/.*\./, '');
  return /^(?=.*(?:\d|[A-Z].*[A-Z].*[A-Z]))[a-zA-Z\d]{16}$/.test(last) ? '(a link)' : last;
}

/** Lists the links to other documents in a text. */
export const listLinks = (text: string): { target: string; label: string }[] =>
  [...text.matchAll(LINK)]
    .filter(([, kind = '']) => /^(?:UUID|Compendium|RollTable|Actor|Item|JournalEntry)$/.test(kind))
    .map(([, kind = '', target = '', label = linkToText(kind, target)]) => ({ target: `${kind}.${target}`, label }));

/** Replaces Foundry's links and Markdown's with their labels. */
export const stripLinks = (text: string): string =>
  text
    .replace(LINK, (_, kind: string, target: string, label?: string) => label ?? linkToText(kind, target))
    .replace(/(?<!\[)\[([^[\]]{1,200})\]\([^()\s]{1,300}\)/g, '$1');

/** Converts Foundry's HTML to row text, translating inline rolls and replacing document links with their labels. */
export function foundryHtmlToText(html: string, warnings: string[]): string {
  const text = stripHtml(html).replace(
    LABELLED_ROLL,
    (whole, inside: string, label: string | undefined, at: number, all: string) =>
      convertInlineRoll(inside, label, all.slice(at + whole.length), warnings),
  );
  // A button for the same dice often follows an inline roll.
  return stripLinks(text.replace(/(\[\[[^[\]]{1,60}\]\]) \(\1\)/g, '$1'));
}
