import { resolvePartyMembers } from '../../campaign/pipeline/parties.js';
import { getCurrentValue, getFullValue, requireSheet, sortSheetsByName } from '../../campaign/state/sheets/sheet.js';
import { RULE_FLAG } from '../../engine/declaration/flags.js';
import { Rulings } from '../../engine/declaration/rulings.js';
import { validateHouseRules } from '../../engine/resolve/request.js';
import { withErrorPrefix } from '../../engine/util/refusal.js';
import { defineAction } from '../framework/action.js';
import { completeCharacterOrGroup } from '../framework/suggestions.js';
import { type SheetUpdateReport, sheetUpdateView, updateSheets } from './update-sheets.js';

export default defineAction({
  operands: '[NAME...]',
  characterOperands: 'all',
  summary: 'Restore what rest can, to those named or to all',
  keywords: 'recover restore long short heal reset refresh sleep camp lr sr (full fully everyone take)',
  example: 'Mira',
  shared: [RULE_FLAG],
  complete: completeCharacterOrGroup,
  async run(call, { words: names }): Promise<SheetUpdateReport> {
    const workspace = await call.campaign();
    const { rulebook, settings } = workspace;
    const rulings = new Rulings(
      withErrorPrefix('--rule', () => validateHouseRules({ ...rulebook.houseRules, ...call.options.rules }, rulebook)),
    );
    const changed = await updateSheets(workspace, (state) => {
      const named = [...new Set(names.flatMap((name) => resolvePartyMembers(name, state, settings, call.shortNames)))];
      const resting =
        names.length > 0 ? named.map((name) => requireSheet(state.sheets, name)) : sortSheetsByName(state.sheets);
      const restored = [...rulebook.stats].flatMap(([stat, { rests }]) => {
        if (!rests || rests === true) return rests ? stat : [];
        rulings.cite(
          rests,
          resting.some((sheet) => getCurrentValue(sheet, stat) < (getFullValue(sheet, stat) ?? 0)),
        );
        return rulings.value(rests) === rests.values[0]?.[0] ? stat : [];
      });
      return resting.map(({ name }) => ({ character: name, rest: restored }));
    });
    return { ...changed, rulings: [...rulings.cited] };
  },
  view: sheetUpdateView,
});
