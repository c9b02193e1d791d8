import { amount } from '../../engine/fields.js';
import { counted } from '../../engine/words.js';
import { power } from './power.js';

export const stasis = power({
  name: 'stasis',
  title: 'Stasis',
  summary: 'Put a target outside time',
  example: '--wp 70',
  inputs: {},
  outcome: { rounds: amount('rounds out of time') },

  resolve: (cast) => ({ rounds: cast().force }),

  narrate: ({ outcome: { success, rounds } }) =>
    success
      ? {
          verdict: 'frozen',
          prose: [
            `The target stops between one heartbeat and the next, and the dust hangs still around it. For ${counted(rounds, 'round')} it can do nothing, and nothing can harm it.`,
          ],
          changes: [`In stasis ${counted(rounds, 'round')}`],
        }
      : { verdict: 'time runs on', prose: ['Time drags for an instant, like a foot in mud, and pulls free.'] },
});
