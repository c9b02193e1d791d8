// A game whose rolls are all named under a step, as in `fear/nerve`.

import type { Game, Step } from '../engine/dice.js';

interface Under<Args> {
  readonly prefix: string;
  readonly args: Args;
}

/** Odds remember a step by its identity, so each has just one wrapper. */
const wrappers = new WeakMap<object, unknown>();

function wrapped<Args, Result>(step: Step<Args, Result>): Step<Under<Args>, Result> {
  const wrapper: Step<Under<Args>, Result> = ({ prefix, args }, game) => step(args, under(prefix, game));
  if (!wrappers.has(step)) wrappers.set(step, wrapper);
  return wrappers.get(step) as typeof wrapper;
}

export function under(prefix: string, game: Game): Game {
  const { dice } = game;
  const named = (name: string) => `${prefix}/${name}`;
  return {
    ...game,
    modsOn: (name) => game.modsOn(named(name)),
    dice: {
      test: (name, test) => dice.test(named(name), test),
      skip: (name, test) => dice.skip(named(name), test),
      roll: (name, text, modifiers) => dice.roll(named(name), text, modifiers),
      row: (name, table, modifiers) => dice.row(named(name), table, modifiers),
      pool: (name, pool) => dice.pool(named(name), pool),
      later: (name, work) => dice.later(named(name), work),
      count: (name, times, testFor) => dice.count(named(name), times, (each) => testFor(each.slice(prefix.length + 1))),
      step: (step, args) => dice.step(wrapped(step), { prefix, args }),
    },
  };
}
