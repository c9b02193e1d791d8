// The library: the same commands as the program, with types, and with no I/O.
import { withDigest } from './digest.js';
import type { Command } from './engine/command.js';
import type { Outcome } from './engine/fields.js';
import type { Input, Inputs, Values } from './engine/inputs.js';
import { type RollRecord, toRecord } from './engine/record.js';
import { didYouMean, quoted, refuse, within } from './engine/refusal.js';
import { type Asked, checkRequest, type Request } from './engine/request.js';
import { resolveRequest } from './engine/resolution.js';
import { readSeed } from './engine/seed.js';
import { freshSeed } from './fresh-seed.js';
import { oddsOf } from './odds/odds.js';
import { type FieldReport, oddsReport } from './odds/report.js';
import { type AnyDeclared, COMMANDS, commandNamed, SYSTEMS, tablesWith } from './systems/index.js';
import { loadTable } from './tables/load.js';

export type { RollRecord } from './engine/record.js';
export { Refusal } from './engine/refusal.js';
export type { Roll } from './engine/rolled-dice.js';
export type { FieldReport, ValueOdds } from './odds/report.js';

export type CommandName = AnyDeclared['name'];
type Declared<Name extends CommandName> = Extract<AnyDeclared, { name: Name }>;
type RequiredKeys<I extends Inputs> = { [K in keyof I]: I[K] extends Input<unknown, true> ? K : never }[keyof I];
type Askable<I extends Inputs> = Pick<Values<I>, RequiredKeys<I>> & Partial<Values<I>>;

/** A command's flags, in camel case: `--daemon-wp` is `daemonWp`. */
export type InputFor<Name extends CommandName> = Askable<Declared<Name>['inputs']>;
export type OutcomeFor<Name extends CommandName> = Outcome<Declared<Name>['outcome']>;
export type RecordFor<Name extends CommandName> = RollRecord<Values<Declared<Name>['inputs']>, OutcomeFor<Name>>;

export interface Options extends Omit<Asked, 'input'> {
  /** Without it, a fresh one. */
  readonly seed?: string;
  /** The GM's own tables, each as the parsed JSON of its file. */
  readonly tables?: readonly unknown[];
}

export const commands = COMMANDS.map(({ name }) => name) as readonly CommandName[];

function requestFor(name: string, input: object, options: Options): Request {
  const command: Command =
    commandNamed(name) ?? refuse(`there is no command ${quoted(name)}.${didYouMean(name, commands)}`);
  const own = (options.tables ?? []).map((json, index) =>
    within(`table ${index + 1}`, () => withDigest(loadTable(json))),
  );
  return checkRequest(command, { ...options, input: { ...input } }, { systems: SYSTEMS, tables: tablesWith(own) });
}

/** Gives the record that `--json` prints. Bad input throws a `Refusal`. */
export function resolve<Name extends CommandName>(
  name: Name,
  input: InputFor<Name>,
  options: Options = {},
): RecordFor<Name> {
  const seed = options.seed === undefined ? freshSeed() : readSeed(options.seed);
  return toRecord(resolveRequest(requestFor(name, input, options), seed)) as RecordFor<Name>;
}

/** Gives the distribution of each outcome field, by its path, as `wyrd odds --json` does. */
export function odds<Name extends CommandName>(
  name: Name,
  input: InputFor<Name>,
  options: Omit<Options, 'seed'> = {},
): { fields: Record<string, FieldReport> } {
  return { fields: oddsReport(oddsOf(requestFor(name, input, options)).fields) };
}
