// Reads the columns of a spreadsheet that hold whole parts of a stat block: saves, skills and actions.

import { normalizeSpelling } from '../../../../engine/parsing/values.js';
import { SheetBuilder } from '../../draft.js';
import { listExtras, parseAttackText } from '../attack-text.js';
import { addDnd5eAttack, asActionOfKind, describeUnreadAction } from '../attacks.js';
import { readBonuses } from '../bonuses.js';

/** Adds what a cell says to its row's sheet. */
export type TextReader = (cell: string, sheet: SheetBuilder) => void;

const UNNAMED = 'Unnamed';

const NOTE = String.raw`(?: \([^()]{1,200}\))?`;
const TITLE = String.raw`\p{Lu}[\p{L}'’/-]{1,30}(?: (?:of|the|and|or|in|to|with|from|a|\+\d|\p{Lu}[\p{L}'’/-]{1,30})){0,6}${NOTE}`;
const ATTACK_LABEL = String.raw`(?:Melee|Ranged)[\w ]{0,20} Attack(?: Roll)?${NOTE}`;
const BEFORE_ATTACK = String.raw`(?!The \p{Ll})(?:\p{Lu}|(?<=\n)\p{Ll})[^.:()\n]{1,40}${NOTE}(?=[.:] {0,4}(?:[+-]\d+ to hit|Melee|Ranged))`;
/** Matches the labels inside an action, which look like names. */
const LABEL = String.raw`(?:Hit|Miss|Hit or Miss|Trigger|Response|At Will|[\w ]{0,20}(?:Failure|Success|Saving Throw)|(?:Or )?${ATTACK_LABEL})[.:]`;
/** Matches the start of a sentence, or of a numbered option. */
const START = String.raw`(?<=^|[.|;] |\n|(?:[.:] ?|Action )\d(?:[-–]\d)?: )`;
/**
 * Matches an action's name. At the start of a sentence it is words with capitals, or any few words before an attack.
 * Elsewhere it is words with capitals before an attack.
 */
const ACTION_NAME = new RegExp(
  String.raw`(?=\p{L})(${START}(?!${LABEL})(?:${BEFORE_ATTACK}|${TITLE})|(?<=[ .)])(?=\p{Lu})(?!${LABEL})${TITLE}(?=\. ${ATTACK_LABEL}:))[.:]`,
  'u',
);

/** Matches what stands in place of the full stop after a name: a double semicolon, or a space before its attack. */
const MISSING_STOP = /\.?;; ?|(?<=[\p{Ll})])(?<!\b[Oo]r) (?=(?:Melee|Ranged)[\w ]{0,20} Attack(?: Roll)?:)/gu;

interface Action {
  name: string;
  text: string;
}

/** Matches a brace, or a quoted string with any key before it. */
const LIST_TOKEN = /[{}]|(?:["'](\w{1,30})["']: ?)?(["'])((?:\\.|(?!\2)[^\\]){0,5000})\2/g;

/** Returns the actions in a list that was saved as JSON, or as Python prints it. */
function parseActionList(cell: string): Action[] {
  const actions: Action[] = [];
  let depth = 0;
  for (const [token, key = '', , value = ''] of cell.matchAll(LIST_TOKEN)) {
    if (token === '{' && depth++ === 0) actions.push({ name: UNNAMED, text: '' });
    if (token === '}') depth--;
    const action = depth === 1 ? actions.at(-1) : undefined;
    if (action && key === 'name') action.name = value;
    if (action && key.startsWith('desc')) action.text = value.replace(/\\[nrt]/g, ' ');
  }
  return actions;
}

function splitActions(cell: string): Action[] {
  if (/^\[\s*\{/.test(cell)) return parseActionList(cell);
  // A break within a sentence is only where a printed line ended.
  const text = cell.replace(/ ?(?:<br ?\/?> ?){1,9}/gi, (_, at: number) => (cell[at - 1] === '.' ? '\n' : ' '));
  const [untitled = '', ...parts] = text.replace(/[*_]/g, '').replace(MISSING_STOP, '. ').split(ACTION_NAME);
  const named = parts.flatMap((name, index) => (index % 2 ? [] : { name, text: parts[index + 1] ?? '' }));
  return untitled.trim() ? [{ name: UNNAMED, text: untitled }, ...named] : named;
}

const readActions =
  (kind: string): TextReader =>
  (cell, sheet) => {
    for (const { name, text } of splitActions(cell)) {
      const parsed = parseAttackText(text);
      const { isAttack, bonus, damage, target, reason } = parsed;
      if (kind === 'action' ? isAttack : bonus !== undefined)
        addDnd5eAttack(sheet, asActionOfKind({ name, bonus, damage, target, extras: listExtras(parsed) }, kind));
      else sheet.leftOut.push(describeUnreadAction(kind, name, reason));
    }
  };

const READERS: readonly [RegExp, TextReader][] = [
  [/^(?:saves|sav(?:ing|e|\.)?throws?)(?:json)?$/, (cell, sheet) => readBonuses(sheet, 'save', cell)],
  [/^skills(?:json)?$/, (cell, sheet) => readBonuses(sheet, 'skill', cell)],
  [/^(?:actions?|attacks?|ability)\d*$/, readActions('action')],
  [/^bonusactions?$/, readActions('bonus action')],
  [/^reactions?$/, readActions('reaction')],
  [/^(?:leg|legendary|mythic)actions?$/, readActions('legendary action')],
];

/** Returns the reader for a column, if its heading names a part of a stat block and any of its cells gives a stat. */
export function findTextReader(heading: string, cells: readonly string[]): TextReader | undefined {
  const [, read] = READERS.find(([pattern]) => pattern.test(normalizeSpelling(heading))) ?? [];
  const givesStat = (cell: string) => {
    const sheet = new SheetBuilder();
    read?.(cell, sheet);
    return sheet.stats.size > 0;
  };
  return read && cells.some(givesStat) ? read : undefined;
}
