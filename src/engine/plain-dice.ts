import { holdTo, LIMITS } from './limits.js';
import { quoted, refuse } from './refusal.js';

/** Like dice and a bonus, as in "1d5-2": all that the rules and their tables need. */
export interface PlainDice {
  readonly count: number;
  readonly sides: number;
  readonly bonus: number;
  /** The dice without the bonus. */
  readonly text: string;
}

const PLAIN = /^(?:(\d*)d([1-9]\d*)([+-]\d{1,6})?|(\d{1,6}))$/i;
const parsed = new Map<string, PlainDice>();

export function isPlainDice(text: string): boolean {
  return PLAIN.test(text);
}

export function plainDice(text: string): PlainDice {
  let dice = parsed.get(text);
  if (!dice) {
    dice = parse(text);
    parsed.set(text, dice);
  }
  return dice;
}

function parse(text: string): PlainDice {
  const [, number, faces, plus, constant] =
    PLAIN.exec(text) ?? refuse(`${quoted(text)} is not plain dice, such as 2d10 or 1d5-2.`);
  const count = constant ? 0 : Number(number || 1);
  const sides = Number(faces ?? 1);
  holdTo(LIMITS.dice, count);
  holdTo(LIMITS.sides, sides);
  return { count, sides, bonus: Number(constant ?? plus ?? 0), text: `${count}d${sides}` };
}
