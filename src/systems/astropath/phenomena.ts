import { resultOf, type Scene } from '../../engine/command.js';
import type { Game } from '../../engine/dice.js';
import { type BuiltIn, rowAt, type Tables, titleOf } from '../../engine/tables.js';
import { type Line, paragraph, sentence } from '../../engine/words.js';
import { standing } from './degree-test.js';
import { RULINGS } from './rulings.js';
import { TABLES } from './tables.js';

export const PHENOMENA_ROLLS = {
  phenomena: (tables: Tables) => [tables.get(TABLES.phenomena).dice],
  perils: (tables: Tables) => [tables.get(TABLES.perils).dice],
};

export function stirPhenomena(
  { push, contemplated }: { push: number; contemplated: boolean },
  { dice, tables, rulings }: Game,
) {
  const pushed = standing(tables, 'per-push', push, 'push');
  const phenomenon = contemplated ? dice.row('phenomena', tables.get(TABLES.phenomena), pushed) : null;
  const perilous = !phenomenon || phenomenon.total >= tables.value(TABLES.numbers, 'perils-from');
  const peril = perilous ? dice.row('perils', tables.get(TABLES.perils)) : null;
  rulings.cite(RULINGS.soulBound, perilous);
  return {
    phenomenon: () => phenomenon && titleOf(phenomenon.row),
    peril: () => peril && titleOf(peril.row),
  };
}

export function tellPhenomena({
  outcome,
  tables,
  log,
}: Scene<unknown, { phenomenon: string | null; peril: string | null }>): Line {
  const effectOf = (slot: BuiltIn, name: string) => {
    const row = rowAt(tables.get(slot), resultOf(log, name));
    if (row.title && row.text) return `${row.title}. ${sentence(row.text)}`;
    return row.text ? sentence(row.text) : `${titleOf(row)}. Its effect is in the rulebook.`;
  };
  if (outcome.peril === null) {
    return (
      outcome.phenomenon !== null &&
      `The veil thins, and something leaks through: ${effectOf(TABLES.phenomena, 'phenomena')}`
    );
  }
  return paragraph(
    outcome.phenomenon === null
      ? 'With no contemplation to ward the mind, the veil tears at once.'
      : 'The veil thins, and then it tears.',
    `Perils of the Warp: ${effectOf(TABLES.perils, 'perils')}`,
    'A soul-bound astropath may throw a third d10 and drop one; give that result with --dice perils=N.',
  );
}
