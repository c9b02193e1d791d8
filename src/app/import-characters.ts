import { spelling } from '../engine/read.js';
import { quoted, refuse, within } from '../engine/refusal.js';
import { findStat } from '../engine/stats.js';
import { parseHeadedCsv } from '../reading/csv.js';
import type { SheetsChanged } from '../render/sheets.js';
import { edited, readAssignment, statsInUse } from '../state/sheet-edits.js';
import { nameKey } from '../state/sheets.js';
import { rewriteSheets, sheetOrBlank } from './characters.js';
import type { CampaignWorkspace } from './workspace.js';

/** Makes or changes sheets from a CSV file, all of them or none. */
export function importCharacters(workspace: CampaignWorkspace, source: string, text: string): Promise<SheetsChanged> {
  const { stats } = workspace.rulebook;
  return rewriteSheets(workspace, (state) => {
    const lookup = { stats, inUse: statsInUse(state.sheets) };
    const columnFor = (heading: string) =>
      ['name', 'character'].includes(spelling(heading))
        ? 'name'
        : findStat(heading.replace(/^current[-_ ]*/i, ''), stats, lookup.inUse) && heading;
    const rows = within(source, () => parseHeadedCsv(text, ['name', ...stats.keys()], columnFor));
    const hasStats = rows.some(({ cells }) => cells.size > 1);
    const seen = new Map<string, number>();
    return rows.map(({ number, cells }) =>
      within(`${source}: row ${number}`, () => {
        const name = cells.get('name') ?? refuse('it has no name. Every row needs one, in a column headed name.');
        if (cells.size === 1 && hasStats)
          refuse(`${quoted(name)} has no stats. Give it one or, if it is a note, take it out.`);
        if (seen.has(nameKey(name))) refuse(`${quoted(name)} is in row ${seen.get(nameKey(name))} too. Keep one.`);
        seen.set(nameKey(name), number);
        const assignments = [...cells].flatMap(([column, cell]) =>
          column === 'name' ? [] : readAssignment(column, cell, lookup),
        );
        const sheet = edited(sheetOrBlank(state, name), assignments, stats);
        return [sheet.name, sheet];
      }),
    );
  });
}
