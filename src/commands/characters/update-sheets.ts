// Shared by the `character` commands. Sheets belong to the GM, so each edit is a secret entry.

import type { SheetIntent } from '../../campaign/journal/step.js';
import { getEffectiveSheet } from '../../campaign/state/effects/active.js';
import { statsInUse } from '../../campaign/state/sheets/edits.js';
import { findSheet, isDown, numericStatNames, type Sheet } from '../../campaign/state/sheets/sheet.js';
import type { State } from '../../campaign/state/state.js';
import { editSheets } from '../../campaign/steps/sheets.js';
import type { CampaignWorkspace } from '../../campaign/workspace/workspace.js';
import { stripItem } from '../../engine/declaration/stats.js';
import { parseName } from '../../engine/parsing/values.js';
import { formatList, truncateList } from '../../engine/util/text.js';
import { describeEvents } from '../../output/campaign/played-roll.js';
import { formatSheetSummary } from '../../output/campaign/sheets.js';
import { linesView, type View } from '../../output/document/view.js';
import type { Call } from '../framework/call.js';

/** The result of a command that edits character sheets. */
export interface SheetUpdateReport {
  /** The number of the new journal entry, or null if no sheet changed. */
  readonly entry: number | null;
  /** Each character that the command named, with the new sheet, or null if it was removed. */
  readonly sheets: readonly { readonly name: string; readonly sheet: Sheet | null }[];
  /** Stats that are new to the campaign: no rule set, game command or existing sheet uses them. */
  readonly newStats: readonly string[];
  /** The ids of the rulings that affected the result. */
  readonly rulings: readonly string[];
  /** Descriptions of side effects, such as an effect ending. */
  readonly brought: readonly string[];
}

/** Changes character sheets and records that as one journal entry, which `undo` can revert. */
export function updateSheets(
  workspace: CampaignWorkspace,
  getIntents: (state: State) => readonly SheetIntent[],
): Promise<SheetUpdateReport> {
  const { campaign, rulebook } = workspace;
  return campaign.write((writer) => {
    const { buffer } = writer;
    const { state, next } = buffer;
    const { sheets } = state;
    const intents = getIntents(state);
    const events = editSheets(workspace, writer, intents);
    const entry = buffer.next > next ? next : null;
    const known = new Set([...rulebook.stats.keys(), ...statsInUse(sheets).map(stripItem)]);
    const unknown = [...new Set(statsInUse(buffer.state.sheets).map(stripItem))].filter((stat) => !known.has(stat));
    // Lazy, because finding the stats that the game reads compiles all its commands.
    const gameStats = unknown.length > 0 ? rulebook.getStatsReadBy() : [];
    const newStats = unknown.filter((stat) => !gameStats.includes(stat));
    return {
      entry,
      sheets: intents.map(({ character: name }) => ({ name, sheet: findSheet(buffer.state.sheets, name) ?? null })),
      newStats,
      rulings: [],
      brought: describeEvents(events),
    };
  });
}

/** Returns the named character's sheet, or an unsaved empty one if there is none. Throws if the name is invalid. */
export const getSheetOrBlank = ({ sheets }: State, rawName: string): Sheet =>
  findSheet(sheets, parseName(rawName)) ?? { name: parseName(rawName), full: {}, current: {} };

/** The list is there to show typos, and an import can bring hundreds of skills. */
const MAX_NEW_STATS = 20;

/** Builds the output of a sheet edit: the new sheets, who is down, any side effects and the entry number. */
export async function sheetUpdateView(
  { entry, sheets: stored, newStats, rulings, brought }: SheetUpdateReport,
  call: Call,
): Promise<View> {
  const { campaign, rulebook } = await call.campaign();
  const [{ stats }, { state }] = [rulebook, campaign.read()];
  const sheets = stored.map(({ name, sheet }) => ({
    name,
    sheet: sheet && getEffectiveSheet(sheet, state, rulebook).toSheet(),
  }));
  const down = sheets.flatMap(({ sheet }) =>
    sheet
      ? numericStatNames(sheet)
          .filter((stat) => isDown(sheet, stat, stats))
          .map((stat) => `${sheet.name} is down, with ${stat} at 0 or below.`)
      : [],
  );
  return linesView(
    ...sheets.map(({ name, sheet }) => `${name}: ${sheet ? formatSheetSummary(sheet, stats) : 'removed'}`),
    ...down,
    ...brought,
    newStats.length > 0 && `New to this campaign: ${formatList(truncateList(newStats, MAX_NEW_STATS))}`,
    entry === null ? 'Nothing changed.' : `Entry ${entry}`,
    rulings.length > 0 && `Rulings: ${rulings.join(', ')} (see wyrd rules ID)`,
  );
}
