import { type Input, whole, willpower } from '../../engine/inputs.js';

export const will = willpower("the character's Will", 'actor', 'will');
export const background = whole('the Background Count of the place', 0, 1000).or(2);

/** People write a penalty with its minus or without, and mean the same. */
export function penalty(about: string): Input<number, false> {
  const signed = whole(about, -1000, 1000).or(0);
  return signed.with({ read: (raw, tables) => Math.abs(signed.shape.read(raw, tables)) });
}
