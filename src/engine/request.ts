// From what was asked for, in any form, to a checked request that can be resolved many times.
import type { Command, System } from './command.js';
import type { Modifier } from './dice.js';
import { canShow, type HandDice, Misfit, whatShows } from './hand.js';
import { flagOf, type InputShape } from './inputs.js';
import { holdTo, LIMITS } from './limits.js';
import { plainDice } from './plain-dice.js';
import { didYouMean, quoted, Refusal, refuse, within } from './refusal.js';
import type { HouseRules } from './rulings.js';
import type { Tables } from './tables.js';
import { findChoice, numberIn, readChoice, readText, readWhole } from './typed.js';
import { listed, present } from './words.js';

type Loose = Readonly<Record<string, unknown>>;

export interface Asked {
  readonly input: Loose;
  /** Each a number, `"+20:ritual"` or `{label, value}`. */
  readonly mods?: readonly (string | number | Modifier)[];
  readonly dice?: Readonly<Record<string, string | number | readonly number[]>>;
  readonly rules?: Loose;
  readonly label?: string | null;
}

export interface Setting {
  readonly systems: readonly System[];
  readonly tables: Tables;
  /** Gives a value for an input that was left out, as a character's sheet does. */
  fill?(shape: InputShape<unknown>, earlier: Loose): unknown;
}

export interface Request {
  readonly command: Command;
  readonly input: Loose;
  readonly mods: readonly Modifier[];
  /** The input and the modifiers together, as the rule takes them. */
  readonly given: Loose & { readonly mods: readonly Modifier[] };
  readonly dice: HandDice;
  readonly rules: HouseRules;
  readonly label: string | null;
  readonly tables: Tables;
}

/** Required inputs were left out. The shell asks for them. */
export class Missing extends Refusal {
  constructor(
    command: Command,
    readonly keys: readonly string[],
  ) {
    const names = keys.map((key) => nameOf(command, key));
    super(`${command.name} needs ${listed(names)}.\nFor example: wyrd ${command.name} ${command.example}`);
  }
}

function nameOf(command: Command, key: string): string {
  const shape = command.inputs[key]?.shape;
  return shape?.operand ? `its ${key}` : flagOf(key);
}

export function checkRequest(command: Command, asked: Asked, setting: Setting): Request {
  const { tables } = setting;
  const input = checkInput(command, asked.input, setting);
  const mods = within('--mod', () => checkMods(command, asked.mods ?? [], tables));
  const given = { ...input, mods };
  command.check?.(given, tables);
  const rules = within('--rule', () => checkRules(asked.rules ?? {}, setting.systems));
  const label = within('--label', () => readText(asked.label ?? '')) || command.label?.(input) || null;
  return { command, input, mods, given, dice: checkDice(command, asked.dice ?? {}, tables), rules, label, tables };
}

function checkInput(command: Command, typed: Loose, { tables, fill }: Setting): Loose {
  const keys = Object.keys(command.inputs);
  const stranger = Object.keys(typed).find((key) => !keys.includes(key));
  if (stranger !== undefined) refuse(`${command.name} has no input ${quoted(stranger)}.${didYouMean(stranger, keys)}`);

  const input: Record<string, unknown> = {};
  for (const [key, { shape }] of Object.entries(command.inputs)) {
    const value = typed[key] === undefined ? fill?.(shape, input) : typed[key];
    if (value === undefined || value === null) input[key] = shape.fallback;
    else if (shape.operand) input[key] = shape.read(value, tables);
    else input[key] = within(flagOf(key), () => shape.read(value, tables));
  }
  const missing = keys.filter((key) => input[key] === undefined);
  if (missing.length > 0) throw new Missing(command, missing);
  return input;
}

function checkMods(command: Command, typed: NonNullable<Asked['mods']>, tables: Tables): Modifier[] {
  if (typed.length === 0) return [];
  if (!command.mainTest) refuse(`${command.name} rolls no test to modify. Leave it out.`);
  holdTo(LIMITS.mods, typed.length);
  const named = command.namedMods?.(tables) ?? [];
  const { most } = LIMITS.modifier;
  return typed.map((mod) => {
    const [size = '', ...words] = typeof mod === 'object' ? [String(mod.value), mod.label] : String(mod).split(':');
    const label = readText(words.join(':').trim());
    if (named.length === 0 || !/^\s*\p{L}/u.test(size)) return { label, value: readWhole(size, -most, most) };
    const name = readChoice(
      size,
      named.map((each) => each.label),
    );
    return { label: label || name, value: named.find((each) => each.label === name)?.value ?? 0 };
  });
}

/** Keeps only what differs from the defaults, in the order of its ids, so that equal rules give equal records. */
export function checkRules(typed: Loose, systems: readonly System[]): HouseRules {
  const rules = new Map<string, string | number>();
  for (const [name, value] of Object.entries(typed)) {
    const rulings = systems.flatMap((system) => system.rulings);
    const figures = systems.flatMap((system) => system.figures ?? []);
    const ids = [...rulings.map(({ id }) => id), ...figures];
    const id =
      findChoice(name, ids) ??
      refuse(`there is no ruling ${quoted(name)}.${didYouMean(name, ids)} List them with: wyrd rules`);
    const values = rulings.find((ruling) => ruling.id === id)?.values.map(([each]) => each);
    if (values?.length === 0) refuse(`${id} has no other value. Read why with: wyrd rules ${id}`);
    const chosen = within(id, () => (values ? readChoice(value, values) : readWhole(value, 0, LIMITS.modifier.most)));
    if (chosen === values?.[0]) rules.delete(id);
    else rules.set(id, chosen);
  }
  return Object.fromEntries([...rules].sort(([a], [b]) => (a < b ? -1 : 1)));
}

function checkDice(command: Command, typed: NonNullable<Asked['dice']>, tables: Tables): HandDice {
  const entries = Object.entries(typed).map(([typedName, faces]) => {
    const name = typedName.toLowerCase();
    const values = within(`--dice ${name}`, () => readFaces(faces));
    const declared = declaredRoll(command, name, tables);
    const dice = present(typeof declared === 'string' ? [declared] : declared(tables)).map(plainDice);
    if (dice.length > 0 && !dice.some((each) => canShow(each, values))) {
      throw new Misfit(
        name,
        values,
        `${[...new Set(dice.filter((each) => each.count > 0).map(whatShows))].join('; ')}.`,
      );
    }
    return [name, values] as const;
  });
  return Object.fromEntries(entries);
}

function readFaces(typed: string | number | readonly number[]): number[] {
  const faces = typeof typed === 'string' ? typed.split(',') : [typed].flat();
  holdTo(LIMITS.throws, faces.length);
  return faces.map((face) => {
    const value = String(face).trim() === '00' ? 100 : numberIn(face);
    return Number.isSafeInteger(value)
      ? value
      : refuse(`${quoted(face)} is not a face or a total. Write 23, or 3,4,2.`);
  });
}

/** Finds a roll in the declaration, where N stands for a number and ID for a table. */
export function declaredRoll(command: Command, name: string, tables: Tables): Command['rolls'][string] {
  const pattern = name.replace(/\.[1-9]\d*(?=\.|$)/g, '.N');
  const [head = ''] = pattern.split('.');
  const patterns = tables.ids().includes(head) ? [pattern, pattern.replace(head, 'ID')] : [pattern];
  const found = patterns.flatMap((each) => [each, `${each}.N`]).find((each) => Object.hasOwn(command.rolls, each));
  const names = Object.keys(command.rolls);
  const known = names.length > 0 ? `Its rolls are ${names.join(', ')}.` : 'It rolls no dice.';
  return (
    (found && command.rolls[found]) ||
    refuse(`--dice: ${command.name} has no roll ${quoted(name)}.${didYouMean(name, names)} ${known}`)
  );
}
