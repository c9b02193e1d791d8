import { command } from '../../engine/command.js';
import { amount, flag } from '../../engine/fields.js';
import { score } from '../../engine/inputs.js';
import { counted, paragraph } from '../../engine/words.js';
import { stepsIn, test } from './margin-test.js';

export const bareTest = command({
  name: 'daemon test',
  title: 'Test',
  summary: 'Roll one d100 test, with a margin',
  example: '--score 62 --mod -10',
  inputs: { score: score('the characteristic') },
  rolls: { test: '1d100' },
  mainTest: 'test',
  outcome: {
    success: flag('the test passed'),
    margin: amount('the distance between roll and target'),
    matched: flag('the roll was matched'),
  },

  resolve(input, game) {
    const { success, margin, matched } = test(game, 'test', input.score, input.mods);
    return { success, margin, matched };
  },

  narrate: ({ outcome: { success, margin, matched } }) => ({
    verdict: success ? 'passed' : 'failed',
    prose: [
      paragraph(
        success ? 'The Emperor provides:' : 'The Emperor looks away:',
        `a ${success ? 'pass' : 'failure'} by ${margin}, which is ${counted(stepsIn(margin), 'step')}.`,
        matched && 'The dice match.',
      ),
    ],
  }),
});
