import type { Role } from './roles.js';
import type { Ruling } from './rulings.js';

/** A stat that a rule set gives a meaning to. A sheet can hold others too. */
export interface Stat {
  readonly about: string;
  readonly aliases?: readonly string[];
  /** A `count` goes up from 0 and has no full value. Without a kind, it is a whole number. */
  readonly kind?: 'count' | 'switch' | 'decimal';
  /** Rest restores it; or does so where this ruling has its first value. */
  readonly rests?: true | Ruling;
  /** At 0 or below, the character is down. */
  readonly vital?: boolean;
}

export type Stats = ReadonlyMap<string, Stat>;

/** What an outcome field does to a sheet. */
export interface Consequence {
  readonly whose: Role;
  /** Its name, or how to find that from the input. */
  readonly stat: string | ((input: Readonly<Record<string, unknown>>) => unknown);
  /**
   * `loses-for-good` lowers the full value too, so that no rest restores it.
   * `suffers` and `recovers` lose and gain a score, and do the opposite to a count.
   */
  readonly how: 'gains' | 'loses' | 'loses-for-good' | 'becomes' | 'suffers' | 'recovers';
}

export function affects(whose: Role, how: Consequence['how'], stat: Consequence['stat']): Consequence {
  return { whose, how, stat };
}

/** The name of the stat that a source or a consequence means, where the input names one. */
export function statIn(
  { stat }: Pick<Consequence, 'stat'>,
  input: Readonly<Record<string, unknown>>,
): string | undefined {
  const name = typeof stat === 'string' ? stat : stat(input);
  return typeof name === 'string' ? name : undefined;
}
