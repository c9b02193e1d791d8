import { command } from '../../engine/command.js';
import { flag } from '../../engine/fields.js';
import { score } from '../../engine/inputs.js';
import { ATTEMPT_FIELDS, attempt } from './success-roll.js';

export const bareTest = command({
  name: 'astral test',
  title: 'Success roll',
  summary: 'Roll one 3d6 success roll',
  example: '--score 12 --mod -2',
  inputs: { score: score('the attribute or skill') },
  rolls: { test: '3d6' },
  mainTest: 'test',
  outcome: { success: flag('the roll passed'), ...ATTEMPT_FIELDS, critical: flag('it was a critical, either way') },

  resolve: (input, game) => attempt(game, 'test', input.score, input.mods),

  narrate({ outcome: { success, impossible, margin, critical } }) {
    if (impossible)
      return { verdict: 'impossible', prose: ['The odds are past hoping for, and the attempt cannot even be begun.'] };
    const result = success ? 'success' : 'failure';
    const plain = success ? 'It works' : 'It does not work';
    const striking = success ? 'It could not have gone better' : 'It could hardly have gone worse';
    return {
      verdict: critical ? `critical ${result}` : result,
      prose: [
        critical
          ? `${striking}, by a margin of ${margin}. The GM decides what more comes of it.`
          : `${plain}, by a margin of ${margin}.`,
      ],
    };
  },
});
