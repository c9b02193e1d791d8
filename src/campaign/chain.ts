// Checks a journal's entries against one another, as they stream past.
import { canonical, sha256 } from '../digest.js';
import { present } from '../engine/words.js';
import { digestOf, type Entry, hashOf, split } from './entry.js';
import { sealedSeed } from './seal.js';

/** Entry numbers as runs, which stay short however long the journal. */
export class Runs {
  private readonly runs: [number, number][] = [];
  count = 0;

  add(number: number): void {
    const last = this.runs.at(-1);
    if (last?.[1] === number - 1) last[1] = number;
    else this.runs.push([number, number]);
    this.count++;
  }

  toString(): string {
    return this.runs.map(([from, to]) => (from === to ? from : `${from}-${to}`)).join(', ');
  }
}

export class Chain {
  last?: Entry;
  readonly amendments: string[] = [];
  readonly ownSeeds = new Runs();
  readonly ownDice = new Runs();
  readonly hidden = new Runs();
  readonly proved = new Runs();
  readonly unproved = new Runs();
  /** Entries under a seal that rolled nothing, and so left their number's seed unused. */
  readonly unrolled = new Runs();
  private highest = 0;
  private readonly missing: [number, number][] = [];
  private readonly secrets = new Map<string, string>();
  private readonly amendedSeeds = new Map<number | undefined, string | undefined>();

  /** `whole` is the GM's own journal, where no body may be left out. */
  constructor(private readonly whole: boolean) {}

  /** A first pass over the few entries that bear on earlier ones spares the second from remembering every seed. */
  foresee({ revealed, original }: Entry): void {
    if (revealed) this.secrets.set(sha256(revealed), revealed);
    if (original) this.amendedSeeds.set(original, undefined);
  }

  faultsOf(entry: Entry): string[] {
    const { header, body } = split(entry);
    const hidden = Object.keys(body).length === 0 && entry.secret && !this.whole;
    if (hidden) this.hidden.add(entry.entry);
    const follows = entry.entry === (this.last?.entry ?? 0) + 1;
    const faults = present([
      this.orderFault(entry.entry),
      hashOf(header) !== entry.hash && 'altered: its header does not match its hash.',
      !hidden && digestOf(body) !== entry.digest && 'altered: its content does not match its digest.',
      follows &&
        entry.previous !== (this.last?.hash ?? null) &&
        'the chain is broken: this entry or the one before it was rewritten.',
      follows && this.sealFault(entry),
      !hidden && this.seedFault(entry),
    ]);
    this.last = entry;
    return faults;
  }

  dropped(): string[] {
    return this.missing.map(([from, to]) =>
      from === to ? `entry ${from}: missing.` : `entries ${from} to ${to}: missing.`,
    );
  }

  private orderFault(number: number): string | undefined {
    if (number > this.highest) {
      if (number > this.highest + 1) this.missing.push([this.highest + 1, number - 1]);
      this.highest = number;
      return undefined;
    }
    const place = this.missing.findIndex(([from, to]) => number >= from && number <= to);
    const gap = this.missing[place];
    if (!gap) return 'repeated.';
    const sides: [number, number][] = [
      [gap[0], number - 1],
      [number + 1, gap[1]],
    ];
    this.missing.splice(place, 1, ...sides.filter(([from, to]) => from <= to));
    return `out of order: it comes after entry ${this.last?.entry}.`;
  }

  private sealFault({ kind, seal, revealed }: Entry): string | false {
    const before = this.last?.seal ?? null;
    if (kind === 'unseal' && revealed && sha256(revealed) !== before?.digest)
      return 'the secret is not the one that was sealed.';
    const sound =
      kind === 'seal'
        ? !before && seal?.phrase === ''
        : kind === 'salt'
          ? before && seal?.digest === before.digest && seal.phrase.startsWith(before.phrase)
          : kind === 'unseal'
            ? before && !seal
            : canonical(seal) === canonical(before);
    return !sound && 'the seal changes here, out of turn.';
  }

  private seedFault({ entry, kind, seal, record, seedFrom, amends, original }: Entry): string | false {
    if (seal && kind !== 'roll' && kind !== 'seal') this.unrolled.add(entry);
    if (kind !== 'roll' && kind !== 'amend')
      return record !== undefined && `an entry of the kind ${kind} cannot hold a roll.`;
    if (!record) return 'its record is missing.';
    if (Object.keys(record.dice ?? {}).length > 0) this.ownDice.add(entry);
    if (kind === 'amend') {
      this.amendments.push(`${entry} amends ${amends}`);
      const seed = this.amendedSeeds.get(original);
      return (
        (seed !== undefined || this.hidden.count === 0) &&
        seed !== record.seed &&
        `its seed is not that of entry ${original}, which it amends.`
      );
    }
    if (this.amendedSeeds.has(entry)) this.amendedSeeds.set(entry, record.seed);
    if (seedFrom === 'given') this.ownSeeds.add(entry);
    if (seedFrom === 'given' || !seal) return false;
    const secret = this.secrets.get(seal.digest);
    if (secret && sealedSeed(secret, seal.phrase, entry) !== record.seed)
      return 'its seed was chosen: the seal gives another.';
    (secret ? this.proved : this.unproved).add(entry);
    return false;
  }
}
