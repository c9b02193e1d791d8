import dice from '../../../tables/daemon/dice.json';
import numbers from '../../../tables/daemon/numbers.json';
import souls from '../../../tables/daemon/souls.json';
import type { Game } from '../../engine/dice.js';
import type { Modifier } from '../../engine/modifiers.js';
import {
  builtIn,
  diceFrom,
  gmSupplied,
  modifiersFrom,
  type Row,
  type Table,
  type Tables,
} from '../../engine/tables.js';

const DIVISORS = ['toughness-per-armour', 'circle-yards', 'margin-per-yard'];

function zeroDivisor({ rows }: Table<Row & { value: number }>): string | undefined {
  const place = rows.findIndex(({ key = '', value }) => DIVISORS.includes(key) && value < 1);
  return place < 0 ? undefined : `row ${place + 1}: the rules divide by this value, so it must be 1 or more.`;
}

export const TABLES = {
  numbers: { ...builtIn(numbers, { value: 'whole' }), fault: zeroDivisor, added: { rows: ['resurrect-warning'] } },
  dice: builtIn(dice, { dice: 'dice' }),
  souls: builtIn(souls, { window: 'dice', insanity: 'dice' }),
  perils: gmSupplied('daemon/perils'),
};

export const figure = (tables: Tables, key: string): number => tables.value(TABLES.numbers, key);
export const tableModifier = modifiersFrom(TABLES.numbers);
export const diceFor = (...keys: string[]) => diceFrom(TABLES.dice, ...keys);

/** Rolls the dice that the table of dice lists under `key`. */
export function roll({ dice, tables }: Game, name: string, key = name, modifiers?: readonly Modifier[]) {
  return dice.roll(name, tables.row(TABLES.dice, key).dice, modifiers);
}
