import { command } from '../../engine/command.js';
import { amount, flag } from '../../engine/fields.js';
import { score } from '../../engine/inputs.js';
import { counted, paragraph } from '../../engine/words.js';
import { namedMods, test } from './degree-test.js';

export const bareTest = command({
  name: 'astropath test',
  title: 'Test',
  summary: 'Roll one d100 test, with degrees',
  example: '--score 45 --mod hard',
  inputs: { score: score('the characteristic or skill') },
  rolls: { test: '1d100' },
  mainTest: 'test',
  namedMods,
  outcome: {
    success: flag('the test passed'),
    degrees: amount('degrees of success or failure'),
    doubles: flag('the roll was doubles'),
  },

  resolve(input, game) {
    const result = test(game, 'test', input.score, input.mods);
    return { success: () => result.success, degrees: () => result.degrees, doubles: () => result.doubles };
  },

  narrate({ outcome: { success, degrees, doubles } }) {
    const bare = success ? 'It is done, with nothing to spare.' : 'It slips away by a hair.';
    const clear = `${success ? 'It is done' : 'It goes wrong'}, by ${counted(degrees, 'degree')}.`;
    return {
      verdict: success ? 'passed' : 'failed',
      prose: [
        paragraph(
          degrees === 0 ? bare : clear,
          doubles && 'The dice show doubles: if this was a psychic power, the warp has noticed.',
        ),
      ],
    };
  },
});
