import { parseStatAssignments, statsInUse } from '../../campaign/state/sheets/edits.js';
import { applyImport, withImportedStats } from '../../campaign/state/sheets/imported.js';
import { findWieldedItem } from '../../campaign/state/sheets/items.js';
import { findSheet, nameKey, type Sheet } from '../../campaign/state/sheets/sheet.js';
import { generateCharacterId } from '../../campaign/storage/new-ids.js';
import type { CampaignWorkspace } from '../../campaign/workspace/workspace.js';
import { normalizeSpelling } from '../../engine/parsing/values.js';
import { quoteForShell } from '../../engine/resolve/replay-line.js';
import { checkLimit, LIMITS } from '../../engine/util/limits.js';
import { quoteValue, refuse, withErrorPrefix } from '../../engine/util/refusal.js';
import type { CharacterDraft } from '../../importers/characters/draft.js';
import { reportMissingFightStats } from '../../importers/characters/fight-stats.js';
import { parseCharacterFile } from '../../importers/characters/formats.js';
import { readEach, rejectFaults, reportOmissions } from '../../importers/report.js';
import { defineAction } from '../framework/action.js';
import { getSheetOrBlank, type SheetUpdateReport, sheetUpdateView, updateSheets } from './update-sheets.js';

export interface CharacterImportOptions {
  /** Reset current values to full, instead of keeping the damage that existing characters have taken. */
  readonly fresh?: boolean;
  /** Accept a column as a new stat even if its heading looks like a typo. */
  readonly allowNew?: boolean;
  /** The names of the characters to take from a file that has many. */
  readonly pick?: readonly string[];
}

/**
 * Returns a function that lists the stats in use that some given names could mean. Matching each name against every
 * stat in use would take quadratic time, since each character adds stats of its own.
 */
function createStatFinder(inUse: readonly string[]): (given: CharacterDraft['stats']) => string[] {
  const bySpelling = new Map(inUse.map((stat) => [normalizeSpelling(stat), stat]));
  return (given) =>
    given
      .map(([name]) => normalizeSpelling(name))
      .flatMap((name) => bySpelling.get(name) ?? bySpelling.get(name.replace(/^current/, '')) ?? []);
}

/** Warns where an import changes the weapon that a character wields, which the GM may have chosen. */
function reportNewWeapon({ before, after }: { before: Sheet; after: Sheet }): string[] {
  const [old, chosen] = [findWieldedItem(before), findWieldedItem(after)];
  if (!old || old === chosen) return [];
  return [
    `${after.name} now wields ${chosen}. To change it back: wyrd character set ${quoteForShell(after.name)} wields=${old}`,
  ];
}

/** Creates or updates character sheets from a file's text, as one journal entry. `source` is the file's name. */
export function importCharacters(
  workspace: CampaignWorkspace,
  source: string,
  text: string,
  { fresh, allowNew, pick }: CharacterImportOptions = {},
): Promise<SheetUpdateReport> {
  const stats = withImportedStats(workspace.rulebook.stats);
  const game = workspace.rulebook.game?.name;
  return updateSheets(workspace, (state) =>
    withErrorPrefix(source, () => {
      const inUse = statsInUse(state.sheets);
      const { used, leftOut } = parseCharacterFile(text, source, { stats, inUse, allowNew, game }, pick);
      const findInUse = createStatFinder(inUse);
      const locations = new Map<string, string>();
      const { used: updates, leftOut: invalid } = readEach('character', used, (draft) =>
        withErrorPrefix(draft.place, () => {
          const key = nameKey(draft.name);
          if (locations.has(key)) refuse(`${quoteValue(draft.name)} is in ${locations.get(key)} too. Keep one.`);
          locations.set(key, draft.place);
          checkLimit(LIMITS.stats, draft.stats.length);
          const set = parseStatAssignments(draft.stats, { stats, inUse: findInUse(draft.stats), allowNew: true });
          const imported = { set, absent: draft.absent, fresh };
          const before = getSheetOrBlank(state, draft.name);
          return { imported, before, after: applyImport(before, imported, workspace.rulebook.stats) };
        }),
      );
      const omissions = [...invalid, ...leftOut];
      // If half of the characters are faulty, the others were probably misread too.
      const tolerated = pick?.length ? 0 : updates.length - 1;
      if (omissions.filter(({ refusal }) => refusal).length > tolerated) rejectFaults(omissions);
      const notes = new Set(used.flatMap((draft) => draft.notes ?? []));
      const missing = reportMissingFightStats(
        updates.map(({ after }) => after),
        stats,
        game,
      );
      const messages = [...missing, ...updates.flatMap(reportNewWeapon), ...notes, ...reportOmissions(omissions)];
      for (const message of messages) workspace.warn(`${source}: ${message}`);
      return updates.map(({ imported, before: { name } }) => ({
        character: name,
        newId: findSheet(state.sheets, name) ? undefined : generateCharacterId(),
        import: imported,
      }));
    }),
  );
}

export default defineAction({
  operands: 'FILE',
  summary: 'Make or change sheets from CSV, a .gcs file, Foundry actors or 5e monsters',
  notes: 'A CSV file needs a name column. A character who has a sheet already keeps the harm that they have taken.',
  keywords: 'load upload csv foundry gcs beyond',
  example: 'party.csv',
  flags: {
    pick: { placeholder: 'NAME', repeatable: true, about: 'take only this character from the file' },
    fresh: { about: 'clear the harm that they have taken, and reload their weapons' },
    new: { about: 'take a heading as a new stat, though it looks like a slip' },
  },
  async run(call, { words: [file], fresh, pick, new: allowNew }) {
    const workspace = await call.campaign();
    const { name, text } = await call.read(file);
    return importCharacters(workspace, name, text, { fresh, allowNew, pick });
  },
  view: sheetUpdateView,
});
