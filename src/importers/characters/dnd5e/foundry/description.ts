// Converts an item's description in Foundry VTT's dnd5e system to the text of a stat block.

import { textAt } from '../../../json.js';
import { stripHtml } from '../../../tables/markup/html.js';
import { type AttackText, parseAttackText } from '../attack-text.js';

/** Matches an inline roll or a command, such as `[[/r 2d6]]` or `[[/save dex 12]]`, with any label after it. */
const INLINE_COMMAND = /\[\[(?:\/(\w+) ?)?((?:[^[\]]|\[[^[\]]{0,40}\]){0,200})\]\](?:\{([^{}]{0,200})\})?/g;
/** Matches a link such as `@UUID[…]{Prone}` or `&Reference[prone]`. */
const LINK = /[@&]\w{1,20}\[([^[\]]{0,200})\](?:\{([^{}]{0,200})\})?/g;
/** Matches the sentence that the system's own monsters show to players. */
const CHAT_SENTENCE =
  /(?<=\.)[^.]{1,60} (?:attacks with (?:its|their|his|her) [^.]{1,60}\.|makes an? \w{1,20} attack!)/g;

function commandToText(command: string, options: string, label: string | undefined): string {
  const words = options.replace(/#.*|\[[^[\]]*\]|\b\w+=(?:true|false)|\b(?:\w+=|average|extended)/g, '').trim();
  // Without a formula, this command shows the item's own damage.
  if (command === 'damage') return `${options.includes('extended') ? 'Hit: ' : ''}${words}`;
  if (command === 'save') return `${words.replace(/\b\d+/, 'DC $&')} saving throw`;
  if (command === 'attack') return /^[+-]?\d+$/.test(words) ? words.replace(/^\d/, '+$&') : '';
  // A label gives the figures that a formula only refers to.
  if (label && (/\d/.test(label) || !/d\d/.test(words))) return label;
  if (/^(?:1?d20\b|lookup)/.test(words)) return /^1?d20 ?([+-] ?\d+)$/.exec(words)?.[1] ?? '';
  return words;
}

/** Parses the description of an item's system data. */
export function parseDescription(data: unknown): AttackText {
  const text = stripHtml(textAt(data, 'description.value'))
    .replace(INLINE_COMMAND, (_, command = '', options: string, label?: string) =>
      commandToText(command, options, label),
    )
    .replace(LINK, (_, target: string, label?: string) => label ?? target)
    .replace(CHAT_SENTENCE, '');
  return parseAttackText(text);
}
