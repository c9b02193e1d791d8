// The typed inputs of a command. Each reads a typed word and a stored value alike.
import { holdTo, LIMITS } from './limits.js';
import type { Party, Stat } from './stats.js';
import type { Tables } from './tables.js';
import { readChoice, readNumber, readWhole, readYesOrNo } from './typed.js';

export interface SheetSource {
  readonly whose: Party;
  readonly stat: Stat;
  /** Take the full value, not the current one. */
  readonly full?: boolean;
  /** Whether the inputs declared before this one leave a place for it. */
  when?(earlier: Readonly<Record<string, unknown>>): boolean;
}

export interface InputShape<T> {
  readonly about: string;
  /** Stands for the value in the help. A switch has none. */
  readonly placeholder?: string;
  read(typed: unknown, tables: Tables): T;
  /** The words that `read` takes back: one for each time that the flag is given. */
  write?(value: T): string[];
  choices?(tables: Tables): readonly string[];
  readonly range?: readonly [number, number];
  /** The value when the flag is left out. A required input has none. */
  readonly fallback?: T;
  /** The value of the flag given bare. */
  readonly bare?: string;
  readonly repeatable?: boolean;
  /** Given as a word of its own, with no flag. */
  readonly operand?: boolean;
  readonly aliases?: readonly string[];
  readonly sheet?: SheetSource;
}

export class Input<T = unknown, Required extends boolean = boolean> {
  declare readonly required: Required;

  constructor(readonly shape: InputShape<T>) {}

  or(fallback: T): Input<T, false> {
    return new Input({ ...this.shape, fallback });
  }

  optional(): Input<T | null, false> {
    return new Input<T | null, false>({ ...this.shape, fallback: null });
  }

  repeated(): Input<readonly T[], false> {
    const { read, write, ...shape } = this.shape;
    return new Input<readonly T[], false>({
      ...shape,
      repeatable: true,
      fallback: [],
      read(typed, tables) {
        const items = [typed].flat();
        holdTo(LIMITS.list, items.length);
        return items.map((item) => read(item, tables));
      },
      write: (items) => items.flatMap((item) => write?.(item) ?? String(item)),
    });
  }

  /** Says whose this input is, so that a character's sheet can fill it in. */
  of(whose: Party, stat: Stat, more?: Pick<SheetSource, 'full' | 'when'>): Input<T, Required> {
    return this.with({ sheet: { whose, stat, ...more } });
  }

  with(more: Partial<InputShape<T>>): Input<T, Required> {
    return new Input({ ...this.shape, ...more });
  }
}

export type Inputs = Readonly<Record<string, Input>>;
export type Values<I extends Inputs> = { readonly [K in keyof I]: I[K] extends Input<infer T> ? T : never };

export function whole(about: string, min: number, max: number): Input<number, true> {
  return new Input({ about, placeholder: 'N', range: [min, max], read: (typed) => readWhole(typed, min, max) });
}

export function decimal(about: string, min: number, max: number): Input<number, true> {
  return new Input({ about, placeholder: 'N', range: [min, max], read: (typed) => readNumber(typed, min, max) });
}

/** A characteristic or a skill. */
export function score(about: string): Input<number, true> {
  return whole(about, 0, 10_000);
}

export function willpower(about: string, whose: Party = 'actor', stat: Stat = 'wp'): Input<number, true> {
  return score(about)
    .of(whose, stat)
    .with({ aliases: ['willpower'] });
}

export function toggle(about: string): Input<boolean, false> {
  return new Input({ about, fallback: false, read: readYesOrNo });
}

export function oneOf<const T extends string>(
  about: string,
  among: readonly T[] | ((tables: Tables) => readonly T[]),
): Input<T, true> {
  const choices = typeof among === 'function' ? among : () => among;
  return new Input({
    about,
    placeholder: 'CHOICE',
    choices,
    read: (typed, tables) => readChoice(typed, choices(tables)),
  });
}

/** `daemonWp` is `--daemon-wp`. */
export function flagOf(key: string): string {
  return `--${key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}
