import { amount, flag } from '../../engine/fields.js';
import { whole } from '../../engine/inputs.js';
import { counted } from '../../engine/words.js';
import { power } from './power.js';

export const timeJump = power({
  name: 'time-jump',
  title: 'Time jump',
  summary: 'Step out of the world, and back some rounds later',
  notes: 'All that the caster carries goes too, living things aside. On a matched failure the caster never comes back.',
  example: '--wp 70 --rounds 3',
  inputs: { rounds: whole('rounds to skip', 1, 1e9) },
  outcome: { rounds: amount('rounds skipped'), lost: flag('the caster never comes back') },

  resolve(cast, { rounds }) {
    const { success, perils } = cast();
    return { rounds: success ? rounds : 0, lost: perils };
  },

  narrate({ outcome: { success, rounds, lost } }) {
    const leaving = 'The caster steps sideways out of the present, with all that is carried and does not live.';
    if (lost)
      return {
        verdict: 'lost in time',
        prose: [`${leaving} The moment of return comes, and goes. The caster is never seen again.`],
      };
    return success
      ? {
          verdict: 'gone ahead',
          prose: [`${leaving} After ${counted(rounds, 'round')} the step is finished, on the same spot.`],
        }
      : { verdict: 'still here', prose: ['The caster leans toward the future, and the present will not let go.'] };
  },
});
