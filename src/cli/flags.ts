// From words to flags and operands.
import { Option, Command as Parser } from 'commander';
import { didYouMean, quoted, refuse } from '../engine/refusal.js';
import type { Tables } from '../engine/tables.js';

export interface Flag {
  /** Such as `--seed`. */
  readonly name: string;
  readonly about: string;
  /** Stands for the value in the help. A switch has none. */
  readonly placeholder?: string;
  readonly short?: string;
  readonly aliases?: readonly string[];
  /** The value of the flag given bare. */
  readonly bare?: string;
  readonly repeatable?: boolean;
  /** The help shows the `--no-` form, since that is the one that people need. */
  readonly negative?: boolean;
  /** A switch that is short for another flag with a value. */
  readonly means?: readonly [string, string];
  choices?(tables: Tables): readonly string[];
}

type Value = string | boolean | readonly string[];

/** What was typed, by the flags' own names. */
export class Typed {
  constructor(
    readonly values: ReadonlyMap<string, Value>,
    readonly operands: readonly string[] = [],
  ) {}

  has(name: string): boolean {
    return (this.values.get(name) ?? false) !== false;
  }

  text(name: string): string | undefined {
    const value = this.values.get(name);
    return typeof value === 'string' ? value : undefined;
  }

  all(name: string): readonly string[] {
    const value = this.values.get(name);
    return typeof value === 'object' ? value : [];
  }

  /** Undefined where the switch was given in neither form. */
  switched(name: string): boolean | undefined {
    return this.values.has(name) ? this.has(name) : undefined;
  }

  /** As if `later` had been typed after these: its values win, and repeatable ones add up. */
  overlaid(later: Typed): Typed {
    const values = new Map(this.values);
    for (const [name, value] of later.values)
      values.set(name, typeof value === 'object' ? [...this.all(name), ...value] : value);
    return new Typed(values, [...this.operands, ...later.operands]);
  }

  without(names: readonly string[]): Typed {
    return new Typed(new Map([...this.values].filter(([name]) => !names.includes(name))), this.operands);
  }
}

const HELP: Flag = { name: '--help', short: '-h', about: 'show this help' };

export const negated = (name: string): string => name.replace('--', '--no-');
export const needsValue = (flag: Flag): boolean => flag.placeholder !== undefined && flag.bare === undefined;

/** Reads one command's flags. A batch keeps it, and uses it for many lines. */
export class FlagReader {
  private readonly parser = new Parser();
  private readonly spellings = new Map<string, Flag>();
  private values = new Map<string, Value>();

  /** `hint` says why a flag that other commands have is not here. */
  constructor(
    private readonly command: string,
    private readonly flags: readonly Flag[],
    private readonly hint: (flag: string) => string | undefined = () => undefined,
  ) {
    for (const flag of [...flags, HELP]) {
      const value = flag.placeholder === undefined ? '' : needsValue(flag) ? ' <value>' : ' [value]';
      for (const name of [flag.name, ...(flag.aliases ?? [])]) {
        this.listen(name, value, flag, (given) => this.set(flag, given ?? flag.bare ?? true));
        if (!needsValue(flag) || flag.negative)
          this.listen(negated(name), '', { ...flag, placeholder: undefined }, () => this.set(flag, false));
      }
      if (flag.short) this.listen(flag.short, value, flag, (given) => this.set(flag, given ?? true));
    }
  }

  flagSpelt(word: string): Flag | undefined {
    return this.spellings.get(word);
  }

  read(words: readonly string[]): Typed {
    const end = words.includes('--') ? words.indexOf('--') : words.length;
    const flagged = words.slice(0, end);
    // Commander would take the next word as the value, whatever it is.
    for (const [index, word] of flagged.entries()) {
      const flag = this.spellings.get(word);
      const next = flagged[index + 1];
      if (flag && needsValue(flag) && (next === undefined || this.spellings.has(next.replace(/=.*/s, '')))) {
        refuse(`${word} needs a value${next ? `, and ${next} is a flag` : ''}. Write ${word} ${flag.placeholder}.`);
      }
    }
    this.values = new Map();
    const { operands, unknown } = this.parser.parseOptions(flagged);
    const stranger = unknown.find((word) => /^--[a-z]|^-[a-z]+$/i.test(word) && !/^-df$/i.test(word));
    if (stranger) this.refuseFlag(stranger);
    return new Typed(this.values, [...operands, ...unknown, ...words.slice(end + 1)]);
  }

  private listen(name: string, value: string, flag: Flag, hear: (value?: string | null) => void): void {
    const option = new Option(name + value);
    this.spellings.set(name, flag);
    this.parser.addOption(option).on(`option:${option.name()}`, hear);
  }

  private set({ name, means, repeatable }: Flag, value: string | boolean): void {
    if (!means) this.values.set(name, repeatable ? [...new Typed(this.values).all(name), String(value)] : value);
    else if (value) this.values.set(...means);
    else if ((this.values.get(means[0]) ?? means[1]) === means[1]) this.values.set(means[0], false);
  }

  private refuseFlag(word: string): never {
    const name = word.replace(/=.*/s, '');
    if (this.spellings.has(name))
      refuse(`${name} is a switch, and takes no value. To turn it off, write ${negated(name)}.`);
    const advice =
      this.hint(name) ??
      didYouMean(
        name.replace(/^-(?!-)/, '--'),
        this.flags.map((flag) => flag.name),
      ).trim();
    return refuse(`${this.command} has no flag ${quoted(name)}. ${advice || `See: wyrd ${this.command} --help`}`);
  }
}
