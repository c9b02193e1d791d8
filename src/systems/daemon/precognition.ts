import { amount } from '../../engine/fields.js';
import { toggle } from '../../engine/inputs.js';
import { half } from './margin-test.js';
import { power } from './power.js';

export const precognition = power({
  name: 'precognition',
  title: 'Precognition',
  summary: 'Glimpse what is coming, and bend one roll',
  example: '--wp 64 --other',
  inputs: { other: toggle('foresee for someone else, at half the effect') },
  outcome: { modifier: amount('what may be added to the roll, or taken from it') },

  resolve(cast, { other }, game) {
    const { force } = cast();
    return { modifier: other ? half(game, force) : force };
  },

  narrate: ({ input, outcome }) =>
    outcome.success
      ? {
          verdict: 'foreseen',
          prose: [
            `For a heartbeat the caster remembers what has not yet happened. Add ${outcome.modifier} to the next d100 roll that affects ${input.other ? 'the one who is warned' : 'the caster'}, or take it off, whoever rolls it. Psychic tests do not count.`,
          ],
          changes: [`Next roll +${outcome.modifier} or -${outcome.modifier}`],
        }
      : {
          verdict: 'clouded',
          prose: ['A thousand futures crowd in at once, and there is no telling which of them is the true one.'],
        },
});
