import { amount } from '../../engine/fields.js';
import { affects } from '../../engine/stats.js';
import { counted } from '../../engine/words.js';
import { power } from './power.js';

export const unravel = power({
  name: 'unravel',
  title: 'Unravelling',
  summary: "Pull a target's soul apart",
  example: '--wp 66',
  inputs: {},
  outcome: {
    damage: amount(
      'Willpower and hit points that the target loses',
      affects('other', 'loses', 'wp'),
      affects('other', 'loses', 'hp'),
    ),
  },

  resolve: (cast) => ({ damage: cast().force }),

  narrate: ({ outcome: { success, damage } }) =>
    success
      ? {
          verdict: 'unravelled',
          prose: [
            `The caster finds a loose thread in the target's soul, and pulls. ${damage} Willpower and ${counted(damage, 'hit point')} come away with it, and leave no mark on the body.`,
          ],
          changes: [`Target's Willpower -${damage}`, `Target's hit points -${damage}`],
        }
      : {
          verdict: 'it holds',
          prose: ["The caster picks at the target's soul and finds no loose end. The target shivers, and that is all."],
        },
});
