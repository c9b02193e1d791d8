// Converts the entries and `{@tags}` of 5etools to plain text.

import { isObject } from '../../../engine/parsing/json.js';
import { LIMITS } from '../../../engine/util/limits.js';
import { joinSentences } from '../../../engine/util/text.js';

const TAG = /\{@(\w+) ?([^{}]*)\}/g;

/** The tags that show their first part, whatever follows it. */
const FIRST_PART_TAGS =
  'dice damage area filter link book adventure color footnote 5etools help highlight font style tip loader';

/** The index of the part that a tag shows in place of its first, if it has that part. For other tags it is 2. */
const DISPLAY_PART = new Map<string, number>([
  ...FIRST_PART_TAGS.split(' ').map((tag) => [tag, 0] as const),
  ...Object.entries({ d20: 1, hit: 1, dc: 1, chance: 1, deity: 3, card: 3, quickref: 4, subclass: 4 }),
  ...Object.entries({ classFeature: 5, subclassFeature: 7 }),
]);

/** Converts a tag such as `{@dc 15}` to plain text. `inside` is the tag's content, with parts separated by `|`. */
function tagToText(tag: string, inside: string): string {
  const parts = inside.split('|');
  const [first = '', , flags = ''] = parts;
  const display = parts[DISPLAY_PART.get(tag) ?? 2];
  if (tag === 'recharge') return `(recharge ${first && first !== '6' ? `${first}-` : ''}6)`;
  if (tag === 'h') return 'Hit: ';
  if (tag === 'dc') return `DC ${display || first}`;
  if (tag === 'area') return flags.includes('x') ? first : `area ${first}`;
  if (tag === 'chance') return display || `${first} percent`;
  return display || (tag === 'hit' || tag === 'd20' ? first.replace(/^\d/, '+$&') : first);
}

/** Converts a 5etools entry (a tagged string, an object or a list of entries) to plain text. */
export function entryToText(entry: unknown): string {
  if (Array.isArray(entry)) return joinSentences(...entry.map(entryToText));
  if (isObject(entry)) {
    const { exact, min = exact, max = exact } = Object(entry.roll);
    return min === undefined ? entryToText([entry.name, entry.entry, entry.entries, entry.items]) : `${min} to ${max}`;
  }
  let text = String(entry ?? '');
  // Tags can be nested, so replace them from the inside out.
  for (let level = 0; level < LIMITS.nesting.most && text.includes('{@'); level++)
    text = text.replace(TAG, (_, tag: string, inside: string) => tagToText(tag, inside));
  return text.trim();
}
