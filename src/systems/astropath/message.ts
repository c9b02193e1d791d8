// What sender, interceptor and recipient all need to know of a message.

import { Input, oneOf, toggle } from '../../engine/inputs.js';
import type { Modifier } from '../../engine/modifiers.js';
import { modifier } from '../../engine/modifiers.js';
import { readLabel } from '../../engine/read.js';
import type { Tables } from '../../engine/tables.js';
import { TABLES } from './tables.js';

export const range = oneOf('how far the message goes', (tables) => tables.keys(TABLES.ranges));
export const broadcast = toggle('the message is cried to all, not focused on one mind');
export const encrypted = toggle('the message is encrypted').with({ aliases: ['encrypt'] });

export function bandModifier(tables: Tables, message: { range: string; broadcast: boolean }): Modifier[] {
  const band = tables.row(TABLES.ranges, message.range);
  return modifier(message.range, message.broadcast ? band.broadcast : band.focused);
}

export function bandsBeyond(tables: Tables, range: string, effectivePsy: number): number {
  const { rows } = tables.get(TABLES.ranges);
  const reach = rows.findLastIndex((band) => band.psy <= effectivePsy);
  return Math.max(0, rows.findIndex((band) => band.key === range) - reach);
}

export const coherency = oneOf('the state in which it was sent', (tables) => tables.keys(TABLES.coherency));

export const message = new Input<string, true>({
  about: 'the words of the message',
  placeholder: 'TEXT',
  withheld: true,
  read: readLabel,
}).optional();
