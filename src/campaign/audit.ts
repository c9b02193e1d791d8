// Verifies a file of records, a journal, or the players' copy of one.
import { orRefusal, Refusal } from '../engine/refusal.js';
import { counted, paragraph, present } from '../engine/words.js';
import { NewerFormat, parseJson } from '../reading/json.js';
import { Chain, type Runs } from './chain.js';
import { isEntry, readEntry } from './entry.js';
import type { Line, Source } from './files.js';
import { differenceFrom, readRecord, resolveAgain, type TableFinder, Unverifiable } from './stored-record.js';
import { itemsOf, storedValues } from './stored-values.js';

function faultOf(refusal: Refusal, cause: string): string {
  const { message } = refusal;
  return refusal instanceof Unverifiable || refusal instanceof NewerFormat
    ? message
    : `${cause}: ${message.split('\n')[0]}`;
}

/** What `check` finds, or else why it could not be made. */
function faultsFrom(check: () => string[]): string[] {
  const found = orRefusal(check);
  return found instanceof Refusal ? [faultOf(found, 'altered')] : found;
}

export class Audit {
  faults = 0;
  private records = 0;
  private entries = 0;
  private handDice = 0;
  private hashSeen = false;
  private readonly chain: Chain;

  /** `keptHash` is one that the players noted, which must still be in the chain. */
  constructor(
    private readonly find: TableFinder,
    private readonly whole: boolean,
    private readonly keptHash?: string,
  ) {
    this.chain = new Chain(whole);
  }

  /** Records are checked as they come. A journal is read twice, so one that comes down a pipe is held in memory. */
  async *faultsIn(source: Source, rereadable: boolean): AsyncGenerator<string> {
    const held: Line[] = [];
    if (rereadable) for await (const line of storedValues(source)) this.foresee(line);
    for await (const line of storedValues(source)) {
      if (!rereadable && (held.length > 0 || line.text.includes('"previous"'))) held.push(line);
      else yield* this.tallied(this.faultsOfLine(line));
    }
    for (const line of held) this.foresee(line);
    for (const line of held) yield* this.tallied(this.faultsOfLine(line));
    const lost =
      this.keptHash !== undefined &&
      !this.hashSeen &&
      `no entry has the hash ${this.keptHash}: the journal was cut short or rewritten since.`;
    yield* this.tallied(present([...this.chain.dropped(), lost]));
  }

  isEmpty(): boolean {
    return this.records + this.entries === 0;
  }

  findings(): string[] {
    const { last, amendments, ownSeeds, ownDice, hidden, proved, unproved, unrolled } = this.chain;
    const listing = (title: string, runs: Runs) => runs.count > 0 && `${title}: ${runs}.`;
    const read =
      this.entries > 0 || this.whole
        ? `${counted(this.entries, 'entry', 'entries')}, with ${counted(this.records, 'roll')}`
        : counted(this.records, 'record');
    const sound = this.faults === 0;
    return present([
      paragraph(
        sound ? `Verified ${read}.` : `${counted(this.faults, 'fault')} in ${read}.`,
        `Thrown by hand: ${counted(this.handDice, 'die', 'dice')}.`,
      ),
      sound && listing('Sealed, with no seed chosen, skipped or rolled twice', proved),
      listing('Sealed, and not proved until the secret is published', unproved),
      listing('Entries under a seal that drew no seed', unrolled),
      amendments.length > 0 && `Amendments: ${amendments.join(', ')}.`,
      listing('With their own --seed', ownSeeds),
      listing('With their own --dice', ownDice),
      listing('Secret, so checked by their place in the chain alone', hidden),
      sound && last && `Hash of entry ${last.entry}, for the players to keep: ${last.hash}`,
    ]);
  }

  private tallied(faults: string[]): string[] {
    this.faults += faults.length;
    return faults;
  }

  /** A line that cannot be read here is reported by the second pass. */
  private foresee({ text }: Line): void {
    if (!text.includes('"revealed"') && !text.includes('"original"')) return;
    orRefusal(() => {
      for (const json of itemsOf(parseJson(text)).filter(isEntry)) this.chain.foresee(readEntry(json));
    });
  }

  private faultsOfLine({ number, text }: Line): string[] {
    const items = orRefusal(() => itemsOf(parseJson(text)));
    if (items instanceof Refusal) return [`line ${number}: ${faultOf(items, 'damaged')}`];
    return items.flatMap((json) =>
      isEntry(json) || this.whole
        ? this.faultsOfEntry(json, number)
        : this.faultsOfRecord(json).map((fault) => `record ${this.records} (line ${number}): ${fault}`),
    );
  }

  private faultsOfEntry(json: unknown, line: number): string[] {
    this.entries++;
    const faults = faultsFrom(() => {
      const entry = readEntry(json);
      this.hashSeen ||= this.keptHash !== undefined && entry.hash.startsWith(this.keptHash);
      return [...this.chain.faultsOf(entry), ...(entry.record ? this.faultsOfRecord(entry.record) : [])];
    });
    return faults.map((fault) => `entry ${Object(json).entry ?? 'without a number'} (line ${line}): ${fault}`);
  }

  private faultsOfRecord(json: unknown): string[] {
    this.records++;
    return faultsFrom(() => {
      const record = readRecord(json);
      const resolution = resolveAgain(record, this.find);
      for (const { source, name, dice, faces, working } of resolution.log) {
        if (source === 'table')
          this.handDice +=
            working === undefined
              ? Number.parseInt(dice, 10)
              : Math.min(faces.length, record.dice[name]?.length ?? Infinity);
      }
      const difference = differenceFrom(record, resolution);
      return difference ? [`altered: ${difference}`] : [];
    });
  }
}
