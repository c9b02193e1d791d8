import type { Game } from '../../engine/dice.js';
import type { Modifier } from '../../engine/modifiers.js';
import { modifier } from '../../engine/modifiers.js';
import { D100_AUTOMATIC, type MarginResult, marginTest, turnsOnAutomatic } from '../../engine/tests.js';
import { RULINGS } from './rulings.js';

export function testFor({ rulings, modsOn }: Game, name: string, score: number, modifiers: readonly Modifier[]) {
  return marginTest(score, [...modifiers, ...modsOn(name)], D100_AUTOMATIC[rulings.value(RULINGS.auto)]);
}

export function test(game: Game, name: string, score: number, modifiers: readonly Modifier[] = []): MarginResult {
  const result = game.dice.test(name, testFor(game, name, score, modifiers));
  game.rulings.cite(RULINGS.auto, () => turnsOnAutomatic(result.roll, result.target));
  return result;
}

/** The margin as an effect uses it: none on a failure, and at least 1 on a pass. */
export function forceOf({ rulings }: Game, result: MarginResult): number {
  if (!result.success) return 0;
  rulings.cite(RULINGS.barePass, result.margin === 0);
  return Math.max(1, result.margin);
}

export function stepsIn(margin: number): number {
  return Math.ceil(margin / 10);
}

export function half({ rulings }: Game, value: number): number {
  rulings.cite(RULINGS.rounding, value % 2 !== 0);
  return Math.ceil(value / 2);
}

/** A power is resisted on Willpower, less the caster's margin. */
export function resists(game: Game, name: string, wp: number, force: number, bonus: readonly Modifier[] = []): boolean {
  return test(game, name, wp, [...bonus, ...modifier("caster's margin", -force)]).success;
}
