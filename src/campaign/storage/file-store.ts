// Stores a campaign in a folder. The journal is the source of truth, and the characters file is a snapshot of it.

import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { TableSlot } from '../../engine/tables/tables.js';
import type { CustomFileVersion } from '../../engine/tables/versions.js';
import { catchRefusal, Refusal, refuse } from '../../engine/util/refusal.js';
import { FileError, withFileErrors } from '../files/error.js';
import { readTextFile } from '../files/read.js';
import { writeFileAtomic } from '../files/write.js';
import type { DraftEntry } from '../journal/entry.js';
import type { EntryBuffer } from '../journal/entry-buffer.js';
import { markMovedStats } from '../state/sheets/slice.js';
import { applyChanges, type Change, diffStates, EMPTY_STATE, type State, stateDigest } from '../state/state.js';
import { findConflictCopies } from './conflicts.js';
import { CAMPAIGN_FILES } from './folder.js';
import { updateGitignore } from './init.js';
import { JournalFile, NeedsRepair } from './journal-file.js';
import { withLock } from './lock.js';
import { computeIdChanges } from './new-ids.js';
import { readSettings, type Settings, serializeSettings, writeSettings } from './settings.js';
import { hasIds, resolveSettings } from './settings-ids.js';
import { readSnapshot, serializeSnapshot } from './snapshot.js';
import {
  assertStillValid,
  beginWrite,
  type CampaignContents,
  type CampaignWriter,
  type PendingWrite,
  planSettings,
  Store,
} from './store.js';
import { readVersion, serializeVersion } from './version-text.js';

/** A campaign's journal and state as read from its files. */
interface FileContents extends CampaignContents {
  readonly journal: JournalFile;
  /** Whether the characters file lacks some of the journal's changes. `state` includes them either way. */
  readonly behind: boolean;
}

/**
 * Returns the changes made by editing the characters file by hand since wyrd last wrote it, and the state that they
 * were made to. The ids and beliefs are wyrd's own, so an edit to those is not among them.
 */
export function findManualEdits({ journal, state }: CampaignContents): { edits: Change[]; unedited: State } {
  if (journal.last?.checkpoint?.state === stateDigest(state)) return { edits: [], unedited: state };
  const unedited = applyChanges(EMPTY_STATE, journal.changesAfter(0));
  const changes = diffStates(unedited, { ...state, ids: unedited.ids, beliefs: unedited.beliefs });
  return { edits: changes.map((change) => (change.kind === 'sheet' ? markMovedStats(change) : change)), unedited };
}

/** Appends the entry for edits by hand to the characters file. A sheet that was written by hand gets its id. */
export function appendManualEdits(buffer: EntryBuffer, edits: readonly Change[]): DraftEntry {
  const ids = computeIdChanges(
    edits.filter((change) => change.kind === 'sheet'),
    buffer.state,
  );
  return buffer.add({
    kind: 'sheet',
    step: { kind: 'changes' },
    changes: [...edits, ...ids],
    secret: true,
    byHand: true,
  });
}

/** A store that keeps a campaign in a folder on disk, and holds the folder's lock for each write. */
export class FileStore extends Store {
  private cache?: { readonly stamp: string; readonly contents: FileContents };

  /** `warn` tells the user about a recovery, or about waiting for the lock. */
  constructor(
    folder: string,
    private readonly slots: readonly TableSlot[],
    readonly warn: (message: string) => void,
  ) {
    super(folder);
  }

  /**
   * Reads the seal's secret from its file, or returns undefined if there is no such file. It is not checked against the
   * seal.
   */
  secret(): string | undefined {
    return existsSync(this.path('secret')) ? readTextFile(this.path('secret')).trim() : undefined;
  }

  /**
   * Reads the settings file, and brings its character names up to date. If the campaign needs repair, returns the names
   * as they were saved.
   */
  settings(): Settings {
    const saved = readSettings(this.path('settings'));
    // A campaign that needs repair has no state, and its settings must still open.
    const contents = hasIds(saved) ? catchRefusal(() => this.read()) : undefined;
    return contents && !(contents instanceof Refusal) ? resolveSettings(saved, contents.state) : saved;
  }

  /**
   * Reads the journal and the current state. Takes no lock and writes nothing, so it works on a read-only copy. Refuses
   * a campaign that needs repair.
   */
  read(): FileContents {
    const stamp = (['journal', 'characters'] as const)
      .map((file) => statSync(this.path(file), { throwIfNoEntry: false, bigint: true }))
      .map((file) => `${file?.ino} ${file?.size} ${file?.mtimeNs}`)
      .join();
    if (this.cache?.stamp === stamp) return this.cache.contents;

    const [copy] = Object.values(findConflictCopies(this.folder)).flat();
    if (copy)
      throw new NeedsRepair(
        `${join(this.folder, copy)} is a sync tool's conflict copy, probably because two machines both rolled.`,
      );
    // A writer replaces the characters file after appending, so reading it first means it never looks ahead of the
    // journal.
    const snapshot = catchRefusal(() => readSnapshot(this.path('characters')));
    const journal = new JournalFile(this.path('journal'));
    journal.checkOrder();
    if (snapshot instanceof Refusal) throw snapshot;
    const { entry, state } = snapshot;
    if (entry > (journal.last?.entry ?? 0)) {
      const end = existsSync(journal.path) ? `ends at entry ${journal.last?.entry ?? 0}` : 'is gone';
      throw new NeedsRepair(
        `${this.path('characters')} is ahead of the journal: it is as of entry ${entry}, and the journal ${end}.`,
      );
    }
    const behind = (journal.last?.sheetsAt ?? 0) > entry;
    const contents = { journal, behind, state: behind ? applyChanges(state, journal.changesAfter(entry)) : state };
    this.cache = journal.size === journal.length ? { stamp, contents } : undefined;
    return contents;
  }

  /**
   * Runs `action` under the folder's lock and saves what it added, after an entry for any edits by hand to the
   * characters file. Saves nothing if `action` throws or would make the state invalid.
   */
  write<T>(action: (writer: CampaignWriter) => T): Promise<T> {
    return withLock(this.path('lock'), this, (scratch) => {
      const contents = this.read();
      const { edits, unedited } = findManualEdits(contents);
      const [write, writer] = beginWrite({ journal: contents.journal, state: unedited });
      const { buffer } = writer;
      const editEntry = edits.length > 0 && appendManualEdits(buffer, edits);
      const result = action(writer);
      assertStillValid(contents.state, buffer.state);
      const settings = planSettings(write, () => readSettings(this.path('settings')), unedited, contents.state);
      const isChanged = contents.behind || buffer.state !== contents.state;
      const snapshot = isChanged && serializeSnapshot({ entry: buffer.next - 1, state: buffer.state });
      this.saveFiles(write, scratch);
      if (settings) this.saveSettings(settings.before, scratch);
      if (buffer.drafts.length > 0) this.append(contents.journal, buffer, scratch);
      if (editEntry)
        this.warn(`${CAMPAIGN_FILES.characters} was edited by hand. The edit is kept, as entry ${editEntry.entry}.`);
      if (snapshot) this.saveAfterEntries(() => writeFileAtomic(this.path('characters'), snapshot, { scratch }));
      if (settings) this.saveAfterEntries(() => this.saveSettings(settings.after, scratch));
      return result;
    });
  }

  /**
   * Returns a saved table or procedure version by digest prefix. A damaged one counts as missing, so it is rewritten
   * when next used.
   */
  version(digest: string): CustomFileVersion | undefined {
    const folder = this.path('tableVersions');
    const name = existsSync(folder)
      ? readdirSync(folder).find((file) => file.startsWith(digest) && /^\w+\.json$/.test(file))
      : undefined;
    const found = name && catchRefusal(() => readVersion(join(folder, name), this.slots));
    return found && !(found instanceof Refusal) && found.digest.startsWith(digest) ? found : undefined;
  }

  /**
   * Saves a write's new table and procedure versions, and writes or deletes the secret. They go before the entries,
   * which may depend on them.
   */
  private saveFiles({ versions, secret }: PendingWrite, scratch: string): void {
    for (const version of versions) {
      if (!this.version(version.digest))
        writeFileAtomic(join(this.path('tableVersions'), `${version.digest}.json`), serializeVersion(version), {
          scratch,
        });
    }
    if (secret) {
      updateGitignore(this.folder, scratch);
      writeFileAtomic(this.path('secret'), secret, { scratch, mode: 0o600 });
    }
    if (secret === null)
      withFileErrors('write', this.path('secret'), () => rmSync(this.path('secret'), { force: true }));
  }

  /** Rewrites the settings file, unless it says the same already. */
  private saveSettings(settings: Settings, scratch: string): void {
    const path = this.path('settings');
    if (serializeSettings(settings) !== serializeSettings(readSettings(path))) writeSettings(path, settings, scratch);
  }

  /** Appends the buffered entries to the journal, first backing up any bytes left by an interrupted write. */
  private append(journal: JournalFile, { drafts, state }: EntryBuffer, scratch: string): void {
    if (!existsSync(journal.path)) this.warn(`there was no ${CAMPAIGN_FILES.journal}, so a new one was started.`);
    if (journal.size < journal.length) {
      const backup = join(this.path('torn'), `after-entry-${journal.last?.entry ?? 0}-${Date.now()}.txt`);
      writeFileAtomic(backup, journal.readUncommittedBytes(), { scratch });
      this.warn(`the journal ended in a write that was cut off. The partial entry is saved in ${backup}.`);
    }
    journal.append(drafts, state);
  }

  /** Runs `save`, and turns a `FileError` into a warning, because the journal already has the change. */
  private saveAfterEntries(save: () => void): void {
    try {
      save();
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      this.warn(`${error.message} The change is in the journal, and the next command takes it from there.`);
    }
  }
}

/** Returns the store as a `FileStore`, or refuses if the campaign is in memory. */
export function requireFileStore(store: Store): FileStore {
  return store instanceof FileStore
    ? store
    : refuse("this works on a campaign's files, and a copy in memory has none.");
}
