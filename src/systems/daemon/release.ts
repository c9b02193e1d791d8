import { command } from '../../engine/command.js';
import { amount, flag } from '../../engine/fields.js';
import { affects } from '../../engine/stats.js';
import { diceFor, roll } from './tables.js';

export const release = command({
  name: 'daemon release',
  title: 'Release',
  summary: 'Roll the Insanity of a host that outlives its possession',
  example: '--label "Brother Odo"',
  inputs: {},
  rolls: { insanity: diceFor('release-insanity') },
  outcome: {
    success: flag('always true'),
    insanity: amount('Insanity that the host gains', affects('actor', 'gains', 'insanity')),
  },

  resolve: (_, game) => ({ success: true, insanity: roll(game, 'insanity', 'release-insanity').total }),

  narrate: ({ outcome: { insanity } }) => ({
    verdict: 'alone again',
    prose: [
      `The Daemon is gone, and the host is left with the memory of all that those hands have done. That is ${insanity} Insanity, and it does not fade.`,
    ],
    changes: [`Insanity +${insanity}`],
  }),
});
