// Repairs a damaged or forked campaign, after backing up its files.

import { existsSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { withFileErrors } from '../../campaign/files/error.js';
import { writeFileAtomic } from '../../campaign/files/write.js';
import { detectAlteration } from '../../campaign/journal/digests.js';
import type { Entry } from '../../campaign/journal/entry.js';
import { EntryRanges, formatRangesLine, toEntryRanges } from '../../campaign/journal/entry-ranges.js';
import { validateEntry } from '../../campaign/journal/formats.js';
import type { TimelineEvent } from '../../campaign/pipeline/played-roll.js';
import type { UnappliedEntries } from '../../campaign/repair/collisions.js';
import { findUnrecordedEdits, readBytesOrEmpty } from '../../campaign/repair/hand-edits.js';
import { type JoinResult, joinJournals } from '../../campaign/repair/join.js';
import { getWorld } from '../../campaign/state/effects/active.js';
import { getFighterStatus } from '../../campaign/state/effects/turns.js';
import { findCharacterId, findCharacterName, getImplicitId } from '../../campaign/state/ids.js';
import { sortSheetsByName } from '../../campaign/state/sheets/sheet.js';
import {
  applyChanges,
  computeMends,
  diffStates,
  findStateProblems,
  readChanges,
  rebaseChanges,
  type State,
} from '../../campaign/state/state.js';
import { findConflictCopies, splitConflictSides } from '../../campaign/storage/conflicts.js';
import { appendManualEdits, type FileStore, requireFileStore } from '../../campaign/storage/file-store.js';
import { CAMPAIGN_FILES } from '../../campaign/storage/folder.js';
import { serializeEntries } from '../../campaign/storage/journal-file.js';
import { withLock } from '../../campaign/storage/lock.js';
import { type Settings, writeSettings } from '../../campaign/storage/settings.js';
import {
  assignIds,
  dropUnknownIds,
  findGroupProblems,
  hasIds,
  mendGroups,
} from '../../campaign/storage/settings-ids.js';
import { mergeSettingsFiles } from '../../campaign/storage/settings-merge.js';
import { readSnapshot, serializeSnapshot } from '../../campaign/storage/snapshot.js';
import type { CampaignWriter } from '../../campaign/storage/store.js';
import { settleEffects } from '../../campaign/timeline/settle.js';
import type { CampaignWorkspace } from '../../campaign/workspace/workspace.js';
import { FORMAT_FLAGS } from '../../engine/declaration/flags.js';
import type { Rulebook } from '../../engine/declaration/rulebook.js';
import { NewerFormatError, parseJson } from '../../engine/parsing/json.js';
import { catchRefusal, quoteValue, Refusal, refuse, throwsRefusal } from '../../engine/util/refusal.js';
import { compact, joinSentences, type OptionalText, pluralize, truncateList } from '../../engine/util/text.js';
import { formatFighterStatus } from '../../output/campaign/fight.js';
import { describeEvents } from '../../output/campaign/played-roll.js';
import { linesView } from '../../output/document/view.js';
import { defineAction } from '../framework/action.js';

/** The result of `wyrd repair`. */
export interface RepairReport {
  /** A sentence for each step taken. Empty if no repair was needed. */
  readonly done: readonly string[];
  /** A sentence for each thing that could not be preserved. */
  readonly losses: readonly string[];
  /** The other side's entries that conflict with ours, and so were kept without their changes. */
  readonly unapplied: readonly UnappliedEntries[];
  /** The backup folder that holds the original files, or null if none had to be rewritten. */
  readonly aside: string | null;
}

/**
 * Reads journal files, including both sides of merge conflicts, and maps each distinct valid entry to its original
 * line. Damaged or altered lines are skipped and appended to `losses`, but an entry in a newer format throws.
 */
function readIntactEntries(paths: readonly string[], losses: string[]): Map<Entry, string> {
  const lines = paths.flatMap((path) => {
    const { ours, theirs } = splitConflictSides(
      readBytesOrEmpty(path)
        .toString()
        .split(/[\r\n]+/)
        .map((line) => line.trim())
        .filter(Boolean),
    );
    return [...ours, ...theirs];
  });
  const entries = new Map<Entry, string>();
  for (const line of new Set(lines)) {
    const entry = catchRefusal(() => validateEntry(parseJson(line)));
    if (entry instanceof NewerFormatError) refuse(`${CAMPAIGN_FILES.journal}: ${entry.message}`);
    if (entry instanceof Refusal)
      losses.push(`A damaged line is left out. It starts ${quoteValue(line.slice(0, 24))}.`);
    else if (detectAlteration(entry)) losses.push(`Entry ${entry.entry} is left out: it was altered.`);
    else entries.set(entry, line);
  }
  return entries;
}

/**
 * Appends an entry for any sheet data that only the characters file has, and returns a sentence about what was done.
 * Unless the journal forked, that file still reflects any lost entries, so it wins; after a fork, only its manual edits
 * are kept.
 */
function reconcileSheets(
  campaign: FileStore,
  entries: readonly Entry[],
  { buffer, forked }: JoinResult,
  copies: readonly string[],
): string {
  const edits = forked
    ? rebaseChanges(findUnrecordedEdits([campaign.path('characters'), ...copies], entries), buffer.state)
    : [];
  if (edits.length > 0)
    return `Kept an edit by hand to ${CAMPAIGN_FILES.characters}, as entry ${appendManualEdits(buffer, edits).entry}.`;
  const snapshot = catchRefusal(() => readSnapshot(campaign.path('characters')));
  if (forked || snapshot instanceof Refusal) return 'Rebuilt the sheets from the journal.';
  const later = new Map(entries.filter(({ entry }) => entry > snapshot.entry).map((entry) => [entry.hash, entry]));
  const changes = diffStates(buffer.state, applyChanges(snapshot.state, [...later.values()].flatMap(readChanges)));
  if (changes.length === 0) return 'The sheets agree with the journal.';
  const { entry } = buffer.add({ kind: 'sheet', step: { kind: 'changes' }, changes, secret: true, byHand: true });
  return `Kept the sheets as ${CAMPAIGN_FILES.characters} had them. Entry ${entry} holds what the journal lacked.`;
}

/**
 * Returns a function that gives either side's settings the names of the joined campaign. Where both sides made a sheet
 * of one name, the other side's id is not in the joined journal, so its settings go by the name.
 */
function createSettingsResolver({ kept, buffer, ourState }: JoinResult): (version: Settings) => Settings {
  const changes = [...kept, ...buffer.drafts].flatMap(readChanges);
  const known = new Set(
    changes.map((change) =>
      change.kind === 'id' ? change.after : change.kind === 'sheet' && getImplicitId(change.character),
    ),
  );
  return (version) => {
    const linked = assignIds(
      dropUnknownIds(version, (id) => known.has(id)),
      ourState,
    );
    return assignIds(linked, buffer.state);
  };
}

/** Returns a sentence for each character who is down, out or dead after a join, and was not just so on our side. */
function describeFallen({ ourState, buffer: { state } }: JoinResult, rulebook: Rulebook): string[] {
  const getStatus = (name: string, within: State) =>
    getFighterStatus(name, within, getWorld(within, rulebook), rulebook);
  return sortSheetsByName(state.sheets).flatMap(({ name }) => {
    const { down, out, states } = getStatus(name, state);
    const ourName = findCharacterName(ourState, findCharacterId(state, name) ?? '');
    const before = ourName === undefined ? undefined : getStatus(ourName, ourState);
    if (!(down || out) || (before?.out === out && before.states.join() === states.join())) return [];
    return `After the join, ${name}: ${formatFighterStatus(name, state, getWorld(state, rulebook), rulebook)}.`;
  });
}

/** Says which entries stay as they were: ours, or the other side's if it had joined ours already. */
function describeKept({ kept, adopted }: JoinResult): OptionalText[] {
  const count = pluralize(kept.length, 'entry', 'entries');
  if (!adopted)
    return [
      kept.length > 0 ? `Kept ${count} as ${kept.length > 1 ? 'they were' : 'it was'}.` : 'Began the journal anew.',
    ];
  const listNumbers = (entries: readonly Entry[]) => toEntryRanges(entries.map(({ entry }) => entry));
  return [
    `Took the other side's journal of ${count}, which has all of ours already.`,
    formatRangesLine('Ours are now', listNumbers(adopted)),
    formatRangesLine('Of those, not applied', listNumbers(adopted.filter(({ unapplied }) => unapplied))),
  ];
}

/**
 * Merges conflicting journals and settings, drops damaged entries, backs up and rewrites the files, and deletes
 * conflict copies. A sound campaign is left untouched. The caller holds the lock, and `scratch` is for temporary files.
 */
function repairCampaign(workspace: CampaignWorkspace, campaign: FileStore, scratch: string): RepairReport {
  const [journal, characters, settings] = [
    campaign.path('journal'),
    campaign.path('characters'),
    campaign.path('settings'),
  ];
  const copies = findConflictCopies(campaign.folder);
  const inFolder = (names: readonly string[]) => names.map((name) => join(campaign.folder, name));
  const losses: string[] = [];
  const lines = readIntactEntries([journal, ...inFolder(copies.journal)], losses);
  const joined = joinJournals([...lines.keys()], new Date().toISOString(), workspace);
  const { kept, buffer } = joined;
  const opens = !throwsRefusal(() => [campaign.read(), campaign.settings()]);
  if (opens && existsSync(journal) && losses.length === 0 && lines.size === kept.length)
    return { done: [], losses, unapplied: [], aside: null };

  const joinsSettings = copies.settings.length > 0 || throwsRefusal(() => campaign.settings());

  const [oldNumbers, newNumbers] = [new EntryRanges(), new EntryRanges()];
  for (const { entry, first } of buffer.drafts) {
    if (!first) continue;
    oldNumbers.add(first.entry);
    newNumbers.add(entry);
  }
  const done = compact([
    ...describeKept(joined),
    newNumbers.count > 0 &&
      `Entered ${joined.forked ? "the other side's" : 'the later'} ${oldNumbers.count > 1 ? 'entries' : 'entry'} ${oldNumbers} as ${newNumbers}, marked with the original number and hash.`,
    ...describeEvents(joined.events),
    ...truncateList(joined.notes, 8),
    reconcileSheets(campaign, [...lines.keys()], joined, inFolder(copies.characters)),
    ...(joined.forked ? describeFallen(joined, workspace.rulebook) : []),
    joinsSettings && `Joined both sides of ${CAMPAIGN_FILES.settings}.`,
  ]);
  const merged = mergeSettingsFiles(settings, inFolder(copies.settings), createSettingsResolver(joined));
  losses.push(...merged.losses);
  if (newNumbers.count > 0)
    losses.push(`Any hash that the players kept for ${oldNumbers} (the old numbering) is no longer in the chain.`);

  if (joined.adopted)
    losses.push('A hash that the players kept of one of our entries since the fork is no longer in the chain.');

  const snapshot = serializeSnapshot({ entry: buffer.next - 1, state: buffer.state });
  const aside = join(campaign.path('beforeRepair'), new Date().toISOString().replace(/[:.]/g, '-'));
  const copyPaths = inFolder(Object.values(copies).flat());
  for (const path of [journal, characters, settings, ...copyPaths].filter(existsSync))
    writeFileAtomic(join(aside, basename(path)), readBytesOrEmpty(path), { scratch });
  const head = kept.map((entry) => `${lines.get(entry)}\n`).join('');
  writeFileAtomic(
    journal,
    head + serializeEntries(buffer.drafts, kept.at(-1)?.hash ?? null, Buffer.byteLength(head), buffer.state),
    { scratch },
  );
  writeFileAtomic(characters, snapshot, { scratch });
  if (joinsSettings || hasIds(merged.settings)) writeSettings(settings, merged.settings, scratch);
  // The copies go last, so a repair that is cut off can be run again.
  for (const path of copyPaths) withFileErrors('write', path, () => rmSync(path));
  return { done, losses: [...losses, ...joined.losses], unapplied: joined.unapplied, aside };
}

/**
 * Saves corrected groups, appends a secret entry for any fixes that the state needs, and then settles the effects.
 * Returns the events from settling them.
 */
function mendState(workspace: CampaignWorkspace, writer: CampaignWriter): TimelineEvent[] {
  const { buffer } = writer;
  writer.keepSettings(mendGroups(workspace.campaign.settings(), buffer.state));
  const changes = computeMends(buffer.state);
  return buffer.transaction(() => {
    if (changes.length > 0)
      buffer.add({ kind: 'sheet', step: { kind: 'changes' }, changes, secret: true, byHand: true });
    // One side may have removed something that an effect from the other side requires.
    return settleEffects(workspace, writer);
  });
}

export default defineAction({
  summary: 'Join a journal that has forked, and mend what verify finds',
  notes:
    "Our entries stay as they are, and the other side's are entered after them. The files as they were are set aside.",
  example: '',
  shared: FORMAT_FLAGS,
  async run(call) {
    const workspace = await call.campaign({ unchecked: true });
    const files = requireFileStore(workspace.campaign);
    const repair = await withLock(files.path('lock'), { warn: workspace.warn, overrule: true }, (scratch) =>
      repairCampaign(workspace, files, scratch),
    );
    const repaired = await call.campaign();
    const { state } = repaired.campaign.read();
    const problems = [...findStateProblems(state), ...findGroupProblems(repaired.campaign.settings(), state)];
    if (!repair.aside && problems.length === 0) return repair;
    const events = await repaired.campaign.write((writer) => mendState(repaired, writer));
    const mended = problems.map((problem) => `Mended: ${problem}.`);
    return { ...repair, done: [...repair.done, ...mended, ...describeEvents(events)] };
  },
  view(repair) {
    const { done, losses, unapplied, aside } = repair;
    const unappliedLines = unapplied.map(({ entries, why, command }) => {
      const which = entries.length > 1 ? `entries ${entries[0]} to ${entries.at(-1)}` : `entry ${entries[0]}`;
      return joinSentences(`Not applied: ${which}, since ${why}.`, command && `To do it again: ${command}`);
    });
    const output =
      done.length > 0
        ? linesView(
            ...done,
            ...unappliedLines,
            ...losses.map((loss) => `Not kept: ${loss}`),
            aside && `The original files are in ${aside}`,
            'Next: wyrd verify',
          )
        : linesView('Nothing needs repair.');
    return { ...output, data: [repair] };
  },
});
