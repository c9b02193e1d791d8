import { requireSheet } from '../../campaign/state/sheets/sheet.js';
import { defineAction } from '../framework/action.js';
import { completeCharacterName, suggestStats } from '../framework/suggestions.js';
import { sheetUpdateView, updateSheets } from './update-sheets.js';

export default defineAction({
  operands: 'NAME STAT...',
  characterOperands: 'first',
  summary: 'Remove stats or items from a sheet',
  notes: "An item's name removes all its stats. Where a stat has the same name, write the item as 'bolter.*'.",
  keywords: 'drop clear lose remove delete discard sell take unequip',
  example: 'Mira psy',
  complete: (typing) => (typing.given.length === 0 ? completeCharacterName(typing) : suggestStats(typing.workspace)),
  async run(call, { words: [name = '', ...words] }) {
    const workspace = await call.campaign();
    return updateSheets(workspace, ({ sheets }) => {
      const sheet = requireSheet(sheets, name);
      return [{ character: sheet.name, unset: words }];
    });
  },
  view: sheetUpdateView,
});
