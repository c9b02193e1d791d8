import type { Game } from '../../engine/dice.js';
import { amount, list } from '../../engine/fields.js';
import { score, whole } from '../../engine/inputs.js';
import { LIMITS } from '../../engine/limits.js';
import { chance } from '../../engine/tests.js';
import { counted, paragraph } from '../../engine/words.js';
import { test } from './margin-test.js';
import { power } from './power.js';
import { RULINGS } from './rulings.js';
import { diceFor, figure, roll } from './tables.js';

export interface Flight {
  readonly fate: 'safe' | 'destroyed' | 'thrown';
  readonly yards: number;
  readonly direction: number | null;
}

export interface Victim extends Flight {
  readonly stunRounds: number;
  readonly insanity: number;
}

function hurl(game: Game, prefix: string, nth: number): Flight {
  game.rulings.cite(RULINGS.rounding);
  const yards = roll(game, `${prefix}distance.${nth}`, 'vortex-distance').total;
  return { fate: 'thrown', yards, direction: roll(game, `${prefix}direction.${nth}`, 'direction').total };
}

function seizeVictim({ strength, nth }: { strength: number; nth: number }, game: Game): Victim {
  const grip = test(game, `strength.${nth}`, strength);
  if (grip.success || grip.matched) {
    return { fate: grip.success ? 'safe' : 'destroyed', yards: 0, direction: null, stunRounds: 0, insanity: 0 };
  }
  return {
    ...hurl(game, '', nth),
    stunRounds: roll(game, `stun.${nth}`, 'vortex-stun').total,
    insanity: roll(game, `insanity.${nth}`, 'vortex-insanity').total,
  };
}

function seizeObject(nth: number, game: Game): Flight {
  const destroyed = game.dice.test(`object.${nth}`, chance(figure(game.tables, 'object-destroyed'))).success;
  return destroyed ? { fate: 'destroyed', yards: 0, direction: null } : hurl(game, 'object-', nth);
}

function tellFlight({ fate, yards, direction }: Flight): string {
  if (fate === 'thrown') return `is flung ${counted(yards, 'yard')} from the edge, toward ${direction} o'clock`;
  return fate === 'safe' ? 'digs in and holds on' : 'is sucked into the warp and destroyed';
}

function tellVictim(victim: Victim, index: number): string {
  const after =
    victim.fate === 'thrown'
      ? `, and lies stunned for ${counted(victim.stunRounds, 'round')}, with ${victim.insanity} Insanity`
      : '';
  return `Victim ${index + 1} ${tellFlight(victim)}${after}.`;
}

export const vortex = power({
  name: 'vortex',
  title: 'Vortex',
  summary: 'Tear open a whirlpool of raw warp',
  example: '--wp 80 --victim 45 --victim 60 --objects 1',
  inputs: {
    victim: score('the Strength of one who is caught').with({ placeholder: 'STRENGTH' }).repeated(),
    objects: whole('loose objects that are caught', 0, LIMITS.list.most).or(0),
  },
  rolls: {
    'strength.N': '1d100',
    'distance.N': diceFor('vortex-distance'),
    'direction.N': diceFor('direction'),
    'stun.N': diceFor('vortex-stun'),
    'insanity.N': diceFor('vortex-insanity'),
    'object.N': '1d100',
    'object-distance.N': diceFor('vortex-distance'),
    'object-direction.N': diceFor('direction'),
  },
  outcome: {
    radiusYards: amount('the radius'),
    victims: list<Victim>('fate, yards, direction, stunRounds and insanity for each victim'),
    objects: list<Flight>('fate, yards and direction for each object'),
  },

  resolve(cast, input, { dice, tables }) {
    const psychic = cast();
    if (!psychic.success) return { radiusYards: 0, victims: [], objects: [] };
    return {
      radiusYards: () => psychic.force / figure(tables, 'margin-per-yard'),
      victims: input.victim.map((strength, index) => dice.step(seizeVictim, { strength, nth: index + 1 })),
      objects: Array.from({ length: input.objects }, (_, index) => dice.step(seizeObject, index + 1)),
    };
  },

  narrate: ({ outcome }) =>
    outcome.success
      ? {
          verdict: 'it howls',
          prose: [
            `Reality goes down a drain ${counted(outcome.radiusYards, 'yard')} in radius. Walls and trees within it fall, and nothing can be seen or shot through it until the caster's next round.`,
            paragraph(...outcome.victims.map(tellVictim)),
            paragraph(...outcome.objects.map((object, index) => `Object ${index + 1} ${tellFlight(object)}.`)),
          ],
        }
      : {
          verdict: 'stillborn',
          prose: ['Dust begins to circle, and a low moan rises. Then the wind drops, and the world holds together.'],
        },
});
