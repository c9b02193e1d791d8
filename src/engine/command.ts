// The one declaration of a command. Flags, help, completion, odds, sheets and the manual all read it.
import type { Game, Lazy, Modifier } from './dice.js';
import type { Field, Fields, Outcome } from './fields.js';
import type { Inputs, Values } from './inputs.js';
import type { Roll } from './rolled-dice.js';
import type { Ruling } from './rulings.js';
import type { Slot, Tables } from './tables.js';
import type { Line } from './words.js';

/** The checked input of a rule, with the modifiers to its main test. */
export type Given<I extends Inputs> = Values<I> & { readonly mods: readonly Modifier[] };

/**
 * A roll's name, with `.N` where it is numbered, and the dice that it may use, by which a value given by
 * hand is checked even if the roll never comes up. An empty list leaves the check to the roll itself.
 */
export type Rolls = Readonly<Record<string, string | ((tables: Tables) => readonly Line[])>>;

export interface Scene<In, Out> {
  readonly input: In;
  readonly outcome: Out;
  readonly tables: Tables;
  readonly log: readonly Roll[];
  /** The ids of the rulings that bore on the result. */
  readonly cited: ReadonlySet<string>;
}

export interface Story {
  /** The result in a few words. */
  readonly verdict: string;
  /** Paragraphs to read aloud. */
  readonly prose: readonly Line[];
  /** What a one-line result needs besides the verdict and the changes. */
  readonly gist?: string;
  /** What changed, in short phrases. */
  readonly changes?: readonly Line[];
  /** Commands that follow from this one, without the leading `wyrd`. */
  readonly next?: readonly Line[];
}

export type OutcomeFields = Fields & { readonly success: Field<boolean> };

export interface Command<Name extends string = string, I extends Inputs = Inputs, F extends Fields = Fields> {
  readonly name: Name;
  readonly title: string;
  readonly summary: string;
  /** Conditions and lasting effects, for the help. */
  readonly notes?: string;
  /** The arguments of a worked example. */
  readonly example: string;
  readonly inputs: I;
  readonly rolls: Rolls;
  readonly outcome: F;
  /** The roll that `--mod` changes. A command without one has no `--mod`. */
  readonly mainTest?: string;
  /** Names that `--mod` takes in place of a number. */
  namedMods?(tables: Tables): readonly Modifier[];
  /** The flag field that tells whether the character got what was wanted, if it is not `success`. */
  readonly achieved?: string;
  /** The field whose odds are shown value by value, unasked. */
  readonly charted?: string;
  /** A label that the input itself carries, for when `--label` gives none. */
  label?(input: Values<I>): string;
  /** Refuses inputs that make no sense together. */
  check?(input: Given<I>, tables: Tables): void;
  resolve(input: Given<I>, game: Game): Lazy<Outcome<F>>;
  narrate(scene: Scene<Given<I>, Outcome<F>>): Story;
}

export function command<const Name extends string, I extends Inputs, F extends OutcomeFields>(
  declaration: Command<Name, I, F>,
): Command<Name, I, F> {
  return declaration;
}

/** One rule set. */
export interface System {
  readonly name: string;
  readonly summary: string;
  readonly commands: readonly Command[];
  readonly tables: readonly Slot[];
  readonly rulings: readonly Ruling[];
  /** Numbers that `--rule` can set, such as `difficulty.bind`. */
  readonly figures?: readonly string[];
}

export function rollNamed(log: readonly Roll[], name: string): Roll | undefined {
  return log.find((roll) => roll.name === name);
}

/** What a roll came to with its modifiers, or 0 if it was not made. */
export function resultOf(log: readonly Roll[], name: string): number {
  const roll = rollNamed(log, name);
  return roll?.result ?? roll?.total ?? 0;
}
