import { getActiveGroups } from '../../campaign/pipeline/parties.js';
import { parseStatAssignments, statsInUse } from '../../campaign/state/sheets/edits.js';
import { findSheet, isNamePrefix, nameKey, requireSheet } from '../../campaign/state/sheets/sheet.js';
import type { State } from '../../campaign/state/state.js';
import { generateCharacterId } from '../../campaign/storage/new-ids.js';
import type { CampaignWorkspace } from '../../campaign/workspace/workspace.js';
import { findStatName } from '../../engine/declaration/stats.js';
import { parsePair } from '../../engine/parsing/values.js';
import { catchRefusal, quoteValue, Refusal, refuse } from '../../engine/util/refusal.js';
import { defineAction } from '../framework/action.js';
import { completeCharacterName, suggestStats } from '../framework/suggestions.js';
import { getSheetOrBlank, type SheetUpdateReport, sheetUpdateView, updateSheets } from './update-sheets.js';

/** Refuses a name that has no sheet, but that other commands would take for an existing character's. */
function assertUnambiguous(name: string, { sheets }: State): void {
  const meant = catchRefusal(() => requireSheet(sheets, name));
  const similar =
    meant instanceof Refusal ? [...sheets.values()].find((sheet) => isNamePrefix(name, sheet.name)) : meant;
  if (similar)
    refuse(
      `${quoteValue(name)} could be ${similar.name}, or someone new. Type the whole name, or add --new for a new sheet.`,
    );
}

/** Returns the name of the copy in the fight that a name such as `ork1` stands for, if there is one. */
function findCopy(name: string, { sheets, fight }: State): string | undefined {
  const meant = catchRefusal(() => requireSheet(sheets, name));
  return meant instanceof Refusal ? undefined : fight?.copies.find((copy) => copy === meant.name);
}

/**
 * Sets stats on the sheet of a character or of each member of a group, creating the sheet if needed. Each pair is a
 * target, such as `wp`, `current-wp` or `wounds-`, and a value. `allowNew` accepts an unknown stat even if it looks
 * like a typo, and a new name even if it is the start of another while `shortNames` are in use.
 */
export function setCharacter(
  workspace: CampaignWorkspace,
  name: string,
  pairs: readonly (readonly [string, string])[],
  allowNew = false,
  shortNames = false,
): Promise<SheetUpdateReport> {
  const { stats } = workspace.rulebook;
  if (name.includes('=') && findStatName(name.split(/[+-]?=/)[0] ?? '', stats))
    refuse(`the name comes first, before ${quoteValue(name)}.\nFor example: wyrd character set Mira wp=48`);
  return updateSheets(workspace, (state) => {
    const lookup = { stats, inUse: statsInUse(state.sheets), allowNew };
    const assignments = parseStatAssignments(pairs, lookup);
    const sheet = getSheetOrBlank(state, name);
    for (const { stat, how, value } of assignments) {
      if (how === 'both' && value.startsWith('+'))
        workspace.warn(`${stat}=${value} sets it. To add to it, write ${stat}+=${value.slice(1)}.`);
    }
    if (findSheet(state.sheets, name)) return [{ character: sheet.name, set: assignments }];
    const copy = allowNew ? undefined : findCopy(name, state);
    if (copy) return [{ character: copy, set: assignments }];
    const members = getActiveGroups(workspace.campaign.settings(), state).get(nameKey(name));
    if (members)
      return members.map((member) => ({ character: requireSheet(state.sheets, member).name, set: assignments }));
    if (shortNames && !allowNew) assertUnambiguous(sheet.name, state);
    if (name.includes(','))
      workspace.warn(
        `${quoteValue(sheet.name)} is one new sheet, with a comma in its name. If you meant several: wyrd undo`,
      );
    return [{ character: sheet.name, newId: generateCharacterId(), set: assignments }];
  });
}

export default defineAction({
  operands: 'NAME [STAT=N...]',
  characterOperands: 'first',
  summary: 'Make or change a sheet',
  notes:
    'NAME can be a group. Any stat will do, and it may hold dice, as in damage=1d10+3. wp=48 sets the full value and the current one, current-wp=40 the current one alone, and wounds-=3 moves it.',
  keywords: 'edit update change modify',
  forms: {
    '{name} {setting...=STAT=N}': '',
    '{name} {setting...}': 'give make now @stat @setting',
    '{text=NAME} [{setting...}]': 'add new create make generate build npc pc monster enemy @setting',
    '{name} {stat|text}+={gain|number=1}':
      'add give gain award grant earn increase raise boost take suffer find loot buy @gain',
    '{name} {count}+={gain|number=1}': 'add give gain take suffer @count',
    '{name} {stat|text}-={loss|number=1}':
      'spend spent use burn pay expend consume lose reduce lower decrease subtract remove deduct @loss',
    '{name} {text}={gain|number=1}': 'add give gain award grant earn find loot buy pick item gear weapon',
    '{name} {keyword}+={gain|number}': 'xp experience gold gp money thrones credits',
    '{name} {keyword}={gain|number}': 'xp experience gold gp money thrones credits fate corruption inspiration luck',
    '{name} wields={item}': 'wield equip draw ready switch swap hold use give weapon',
    '{name} {gear}': 'give add find loot buy pick take item gear weapon',
  },
  example: 'Mira wp=48 psy=4',
  flags: { new: { about: 'take a new stat or character, though its name is close to a known one' } },
  complete: (typing) =>
    typing.given.length === 0
      ? completeCharacterName(typing)
      : suggestStats(typing.workspace).map((stat) => `${stat}=`),
  async run(call, { words: [name = '', ...words], new: allowNew }) {
    const workspace = await call.campaign();
    const pairs = words.map((word) => parsePair(word, 'STAT=N. A name with spaces goes in quotation marks'));
    return setCharacter(workspace, name, pairs, allowNew, call.shortNames);
  },
  view: sheetUpdateView,
});
