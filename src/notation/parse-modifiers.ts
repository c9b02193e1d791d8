import type { Die } from '../engine/pool.js';
import type { Scanner } from './scanner.js';
import { type Comparison, highestFace, lowestFace, type Modifiers, matches } from './tree.js';

function comparison(scanner: Scanner): Comparison | undefined {
  const operator = scanner.take(/\s*(<>|!=|<=|>=|[<>=])/y)?.[1];
  if (!operator) return undefined;
  const value = scanner.take(/\s*(-?\d+(?:\.\d+)?)/y) ?? scanner.fail(`a number must follow ${operator}.`);
  return { operator: (operator === '!=' ? '<>' : operator) as Comparison['operator'], value: Number(value[1]) };
}

function matchesEveryFace(on: Comparison, die: Die): boolean {
  const [low, high] = [lowestFace(die), highestFace(die)];
  const nearest = Math.min(high, Math.max(low, Math.round(on.value)));
  return [low, nearest, high].every((face) => matches(on, face));
}

/** The modifiers that throw a die again or change its face, which a group cannot take. */
function faceModifier(scanner: Scanner, die: Die, count: number): Modifiers | undefined {
  const start = scanner.at;
  const on = (face: number) => comparison(scanner) ?? ({ operator: '=', value: face } as const);

  const bound = scanner.take(/(min|max)(-?\d{1,9}(?:\.\d+)?)/y);
  if (bound) return bound[1] === 'min' ? { min: Number(bound[2]) } : { max: Number(bound[2]) };

  const bang = scanner.take(/!(!)?(p)?/y);
  if (bang) {
    const explode = { on: on(highestFace(die)), compound: Boolean(bang[1]), penetrate: Boolean(bang[2]) };
    if (matchesEveryFace(explode.on, die)) scanner.fail('every face explodes, so the roll would never end.', start);
    return { explode };
  }
  const again = scanner.take(/([ru])(o)?/y);
  const once = Boolean(again?.[2]);
  if (again?.[1] === 'r') {
    const reroll = { on: on(lowestFace(die)), once };
    if (!once && matchesEveryFace(reroll.on, die))
      scanner.fail('every face is rerolled, so the roll would never end.', start);
    return { reroll };
  }
  if (again) {
    const unique = { on: comparison(scanner), once };
    const endless =
      !once && count > highestFace(die) - lowestFace(die) + 1 && (!unique.on || matchesEveryFace(unique.on, die));
    if (endless) scanner.fail('there are more dice than faces, so they can never all differ.', start);
    return { unique };
  }
  if (scanner.take(/cs/y)) return { cs: on(highestFace(die)) };
  if (scanner.take(/cf/y)) return { cf: on(lowestFace(die)) };
  return undefined;
}

function tallyModifier(scanner: Scanner, count: number, spaced: boolean): Modifiers | undefined {
  const start = scanner.at;
  // After a space, "d4" is far more likely a die that lacks its plus sign than an order to drop four.
  const selection = scanner.take(spaced ? /(k[hl]?|d[hl])(\d*)/y : /(k[hl]?|d[hl]|d(?=\d))(\d*)/y);
  if (selection) {
    const [, letters = '', digits] = selection;
    const number = Number(digits || 1);
    const verb = letters.startsWith('k') ? 'keep' : 'drop';
    if (number < 1 || number > count) scanner.fail(`cannot ${verb} ${digits} out of ${count}.`, start);
    return { [{ k: 'kh', d: 'dl' }[letters] ?? letters]: number };
  }
  const success = comparison(scanner);
  if (success) {
    const failure =
      scanner.take(/\s*f/y) && (comparison(scanner) ?? scanner.fail('f needs a comparison, such as f=1.'));
    return { target: failure ? { success, failure } : { success } };
  }
  const sort = scanner.take(/s([ad])?/y);
  return sort ? { sort: sort[1] === 'd' ? 'd' : 'a' } : undefined;
}

/** Reads the modifiers after `count` dice, or after a group where there is no `die`. Of two alike, the last stands. */
export function parseModifiers(scanner: Scanner, count: number, die?: Die): Modifiers {
  const modifiers: Modifiers = {};
  for (;;) {
    const spaced = scanner.at < scanner.skipSpace();
    const next = (die && faceModifier(scanner, die, count)) ?? tallyModifier(scanner, count, spaced);
    if (!next) return modifiers;
    Object.assign(modifiers, next);
  }
}
