import { requireSheet } from '../../campaign/state/sheets/sheet.js';
import { defineAction } from '../framework/action.js';
import { completeCharacterName } from '../framework/suggestions.js';
import { linkAliases } from '../settings/link-aliases.js';
import { sheetUpdateView, updateSheets } from './update-sheets.js';

export default defineAction({
  operands: 'NAME',
  characterOperands: 'first',
  summary: 'Remove a sheet',
  keywords: 'delete del rm erase retire',
  example: 'Mira',
  complete: completeCharacterName,
  async run(call, { words: [name = ''] }, interpreter) {
    await linkAliases(call, interpreter);
    return updateSheets(await call.campaign(), ({ sheets }) => [
      { character: requireSheet(sheets, name).name, remove: true },
    ]);
  },
  view: sheetUpdateView,
});
