import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { quoted, Refusal, refuse } from '../engine/refusal.js';
import type { OwnTable } from '../engine/tables.js';
import { tableText } from '../tables/load.js';
import { readCharacters, writeCharacters } from './characters-file.js';
import { type Body, type Entry, entryAfter, type Header, type Marks, type Seal } from './entry.js';
import { FileError } from './file-error.js';
import { FILES } from './folder.js';
import { append, cutTo, entriesIn, type Tail, tailOf } from './journal.js';
import { whileLocked } from './lock.js';
import { readTable } from './own-tables.js';
import { readSettings, type Settings } from './settings.js';
import type { Sheets } from './sheets.js';
import { writeWhole } from './write-whole.js';

/** The entries of one locked write. They reach the journal together, or not at all. */
export class Ledger {
  readonly added: Entry[] = [];

  constructor(
    private last: Entry | undefined,
    /** A change is made here first, and then told in an entry. */
    readonly sheets: Sheets,
    readonly entries: (wanted?: (text: string) => boolean) => AsyncGenerator<Entry>,
  ) {}

  get next(): number {
    return (this.last?.entry ?? 0) + 1;
  }

  get seal(): Seal | null {
    return this.last?.seal ?? null;
  }

  add(kind: Header['kind'], body: Body, marks: Marks = {}): Entry {
    this.last = entryAfter(this.last, kind, body, marks);
    this.added.push(this.last);
    return this.last;
  }
}

export const hasChanges = (text: string): boolean => text.includes('"changes"');

export class Campaign {
  readonly settings: Settings;

  /** `say` tells the user of a recovery. */
  constructor(
    readonly folder: string,
    private readonly say: (news: string) => void,
  ) {
    this.settings = readSettings(this.path('settings'));
  }

  path(file: keyof typeof FILES): string {
    return join(this.folder, FILES[file]);
  }

  /** The journal is the truth, and the characters file follows it: a process that dies between the two loses nothing. */
  write<T>(action: (ledger: Ledger) => T | Promise<T>): Promise<T> {
    const journal = this.path('journal');
    return whileLocked(this.path('lock'), this.say, async () => {
      const tail = this.mended(tailOf(journal));
      const { sheets, behind } = await this.sheetsAt(tail);
      const ledger = new Ledger(tail.last, sheets, (wanted) => entriesIn(journal, tail.size, wanted));
      if (behind) this.keep(sheets, tail.last);
      const result = await action(ledger);
      if (ledger.added.length > 0) append(journal, tail, ledger.added);
      if (ledger.added.some(({ changes }) => changes?.length)) this.keep(sheets, ledger.added.at(-1));
      return result;
    });
  }

  /** The end of the journal, once any write under way has ended and any that was cut off is mended. */
  async tail(): Promise<Tail> {
    const tail = tailOf(this.path('journal'));
    return tail.torn || existsSync(this.path('lock')) ? this.write(() => tailOf(this.path('journal'))) : tail;
  }

  /** How much of the journal to verify: all of it where its last line is damaged, so that the check can name that. */
  async soundLength(): Promise<number> {
    try {
      return (await this.tail()).size;
    } catch (error) {
      if (error instanceof Refusal) return Infinity;
      throw error;
    }
  }

  async sheets(): Promise<Sheets> {
    return (await this.sheetsAt(await this.tail())).sheets;
  }

  async *entries(wanted?: (text: string) => boolean): AsyncGenerator<Entry> {
    yield* entriesIn(this.path('journal'), (await this.tail()).size, wanted);
  }

  async entry(typed: string): Promise<Entry> {
    const number = new RegExp(`"entry": *${/^\d+$/.test(typed) ? Number(typed) : 'none'}\\b`);
    for await (const entry of this.entries((text) => number.test(text)))
      if (entry.entry === Number(typed)) return entry;
    const { last } = await this.tail();
    return refuse(
      `there is no entry ${quoted(typed)}: the journal ${last ? `runs from 1 to ${last.entry}` : 'is empty'}.`,
    );
  }

  versionPath(digest: string): string {
    return join(this.path('tableVersions'), `${digest.replace(/[^0-9a-f]/g, '')}.json`);
  }

  keepVersion({ table, digest }: OwnTable): void {
    if (!existsSync(this.versionPath(digest))) writeWhole(this.versionPath(digest), tableText(table));
  }

  version(digest: string): OwnTable | undefined {
    const path = this.versionPath(digest);
    return existsSync(path) ? readTable({ path, name: digest }) : undefined;
  }

  private mended(tail: Tail): Tail {
    if (!tail.torn) return tail;
    const aside = join(this.path('torn'), `after-entry-${tail.last?.entry ?? 0}-${Date.now()}.txt`);
    writeWhole(aside, tail.torn);
    cutTo(this.path('journal'), tail.size);
    this.say(`the journal's last line was torn by a write that was cut off. Its bytes are kept in ${aside}.`);
    return { ...tail, torn: undefined };
  }

  private async sheetsAt({ last, size }: Tail): Promise<{ sheets: Sheets; behind: boolean }> {
    const { entry, sheets } = readCharacters(this.path('characters'));
    const behind = (last?.sheetsAt ?? 0) > entry;
    if (behind) {
      for await (const later of entriesIn(this.path('journal'), size, hasChanges)) {
        if (later.entry > entry) for (const change of later.changes ?? []) sheets.apply(change);
      }
    }
    return { sheets, behind };
  }

  private keep(sheets: Sheets, last: Entry | undefined): void {
    try {
      writeCharacters(this.path('characters'), { entry: last?.entry ?? 0, sheets });
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      this.say(`${error.message} The change is in the journal, and the next command takes it from there.`);
    }
  }
}
