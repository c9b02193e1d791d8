import type { Die } from '../engine/pool.js';
import { call, clamped, keptRange, operate, selects, worth } from '../notation/arithmetic.js';
import { groupTotal, rollTerm } from '../notation/roll.js';
import { type DiceTerm, type Group, matches, type Term } from '../notation/tree.js';
import { combined, followed, plus, sumOfDice, sumOfKept } from './algebra.js';
import { type Budget, EXPLOSION_DEPTH, OverBudget } from './budget.js';
import { addWeight, certain, type Distribution, mapped, massOf } from './distribution.js';
import { branchesOf, walk } from './walk.js';

export function facesOf(die: Die, budget: Budget): Distribution {
  budget.spend(10 * die.sides);
  const weights = new Map<number, bigint>();
  for (let side = 1; side <= die.sides; side++) addWeight(weights, die.faces?.[side - 1] ?? side, 1n);
  return { weights, total: BigInt(die.sides) };
}

/** One die with all the dice that explode from it. `settle` gives what each of them comes to in the end. */
function chainOf(
  { modifiers }: DiceTerm,
  faces: Distribution,
  settle: (value: number) => Distribution,
  budget: Budget,
): Distribution {
  const first = mapped(faces, (face) => clamped(modifiers, face));
  const { explode } = modifiers;
  if (!explode) return followed(first, settle, budget);
  const part = explode.compound ? certain<number> : settle;
  const link = (die: Distribution, less: number, rest: Distribution) =>
    followed(
      die,
      (face) => (matches(explode.on, face) ? combined(part(face - less), rest, plus, budget) : part(face - less)),
      budget,
    );
  let rest: Distribution = { weights: new Map(), total: 1n };
  for (let depth = 0; depth < EXPLOSION_DEPTH; depth++) rest = link(faces, explode.penetrate ? 1 : 0, rest);
  const chain = link(first, 0, rest);
  return explode.compound ? followed(chain, settle, budget) : chain;
}

function rerolled({ modifiers: { reroll } }: DiceTerm, faces: Distribution): (value: number) => Distribution {
  if (!reroll) return certain;
  const weights = new Map([...faces.weights].filter(([face]) => reroll.once || !matches(reroll.on, face)));
  const replacement = { weights, total: massOf(weights.values()) };
  return (value) => (matches(reroll.on, value) ? replacement : certain(value));
}

function diceOdds(term: DiceTerm, budget: Budget): Distribution {
  const { count, modifiers } = term;
  const faces = facesOf(term.die, budget);
  const settle = rerolled(term, faces);
  const value = (face: number) => worth(modifiers, face);
  // These dice depend on one another, so no convolution will do.
  if (modifiers.unique || (selects(modifiers) && modifiers.explode?.compound === false))
    return everyThrow(term, [], budget);
  if (!selects(modifiers))
    return sumOfDice(
      chainOf(term, faces, (face) => mapped(settle(face), value), budget),
      count,
      budget,
    );
  const kept = keptRange(modifiers, count);
  return kept[0] === kept[1] ? certain(0) : sumOfKept(chainOf(term, faces, settle, budget), count, kept, value, budget);
}

function groupOdds(group: Group, budget: Budget): Distribution {
  const { items, modifiers } = group;
  const parts = () => items.map((item) => termOdds(item, budget));
  if (!selects(modifiers)) {
    return parts().reduce(
      (sum, part) => combined(sum, part, (before, total) => before + worth(modifiers, total), budget),
      certain(0),
    );
  }
  if (items.length === 1) return everyThrow(group, [], budget);
  const totals = parts();
  return walk(budget, (path) =>
    groupTotal(
      totals.map((total) => path.pick(total)),
      modifiers,
    ),
  );
}

export function termOdds(term: Term, budget: Budget): Distribution {
  switch (term.kind) {
    case 'number':
      return certain(term.value);
    case 'dice':
      return diceOdds(term, budget);
    case 'group':
      return groupOdds(term, budget);
    case 'operation':
      return combined(
        termOdds(term.left, budget),
        termOdds(term.right, budget),
        (a, b) => operate(term.operator, a, b),
        budget,
      );
    case 'call': {
      const parts = term.items.map((item) => termOdds(item, budget));
      const joined = parts.reduce((a, b) => combined(a, b, (x, y) => call(term.name, [x, y]), budget));
      return mapped(joined, (value) => call(term.name, [value]));
    }
  }
}

/** A path this long has met a reroll that can go on for ever. */
const LONGEST_PATH = 40;

/** Tries every face of every die after those that were `given`. */
export function everyThrow(term: Term, given: readonly number[], budget: Budget): Distribution {
  return walk(budget, (path) => {
    let thrown = 0;
    return rollTerm(term, (die) => {
      budget.spend(2);
      if (thrown > given.length + LONGEST_PATH) throw new OverBudget();
      return given[thrown++] ?? path.choose(() => branchesOf(facesOf(die, budget)));
    }).total;
  });
}
