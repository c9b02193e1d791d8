import { command } from '../../engine/command.js';
import { modifier } from '../../engine/dice.js';
import { flag } from '../../engine/fields.js';
import { score, toggle } from '../../engine/inputs.js';
import { refuse } from '../../engine/refusal.js';
import { will } from './inputs.js';
import { ATTEMPT_FIELDS, attempt, halfPenalty, IMPOSSIBLE } from './success-roll.js';
import { standing } from './tables.js';

export const pass = command({
  name: 'astral pass',
  title: 'Passing through matter',
  summary: 'Push an astral body through a barrier',
  notes: 'Give exactly one of --living, --dr and --dual-natured.',
  example: '--will 15 --dr 4',
  inputs: {
    will,
    living: toggle('the barrier is alive'),
    dr: score('the Damage Resistance of a barrier that is not').optional(),
    dualNatured: toggle('the barrier is solid in astral space too'),
  },
  rolls: { will: '3d6' },
  mainTest: 'will',
  outcome: { success: flag('the traveller is through'), ...ATTEMPT_FIELDS },

  check({ living, dr, dualNatured }) {
    if ([living, dr !== null, dualNatured].filter(Boolean).length !== 1) {
      refuse('say what the barrier is, with exactly one of --living, --dr N and --dual-natured.');
    }
  },

  resolve(input, game) {
    const barrier = [
      ...standing(game.tables, 'living', input.living),
      ...modifier('DR', halfPenalty(game, input.dr ?? 0)),
    ];
    const { success, impossible, margin } = input.dualNatured
      ? IMPOSSIBLE
      : attempt(game, 'will', input.will, [...barrier, ...input.mods]);
    return { success, impossible, margin };
  },

  narrate({ input, outcome }) {
    if (input.dualNatured)
      return {
        verdict: 'impossible',
        prose: ['The barrier stands in both worlds, as hard in this one as in the other. The only way is around.'],
      };
    const barrier = input.living
      ? 'The living thing pushes back with all its own aura'
      : 'The dead matter is cold and close, like wet sand';
    if (outcome.impossible)
      return { verdict: 'impossible', prose: [`${barrier}, and this traveller has not the will even to start.`] };
    return outcome.success
      ? { verdict: 'through', prose: [`${barrier}, but the traveller leans into it and comes out on the other side.`] }
      : {
          verdict: 'turned back',
          prose: [`${barrier}, and it will not give. The traveller is left on the near side.`],
        };
  },
});
