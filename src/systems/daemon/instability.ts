import { amount, flag } from '../../engine/fields.js';
import { whole } from '../../engine/inputs.js';
import { LIMITS } from '../../engine/limits.js';
import { counted, paragraph } from '../../engine/words.js';
import { test } from './margin-test.js';
import { power } from './power.js';

export const instability = power({
  name: 'instability',
  title: 'Instability',
  summary: 'Turn insubstantial, and hold it round by round',
  example: '--wp 76 --rounds 3',
  inputs: { rounds: whole('further rounds to hold it', 0, LIMITS.days.most).or(1) },
  rolls: { 'hold.N': '1d100' },
  outcome: { roundsHeld: amount('tests passed'), ended: flag('a failed test ended the power') },

  resolve(cast, { wp, rounds }, game) {
    if (!cast().success) return { roundsHeld: 0, ended: false };
    let roundsHeld = 0;
    while (roundsHeld < rounds && test(game, `hold.${roundsHeld + 1}`, wp).success) roundsHeld++;
    return { roundsHeld, ended: roundsHeld < rounds };
  },

  narrate({ outcome: { success, roundsHeld, ended } }) {
    if (!success)
      return {
        verdict: 'solid',
        prose: ["The caster's outline swims for a moment, and the weight of the flesh drags it back."],
      };
    return {
      verdict: ended ? 'faded, then fell back' : 'insubstantial',
      prose: [
        "Clothes and gear drop through the caster's body to the floor. What is left is a glimmering shape, +20 to be seen, that only psychic harm can touch and that can neither cast nor act on the world.",
        paragraph(
          roundsHeld > 0 && `The caster holds it for ${counted(roundsHeld, 'more round')}.`,
          ended
            ? 'As the next round starts, the flesh comes back all at once. Inside anything solid, that is death.'
            : 'Each round after that takes another Willpower test.',
        ),
      ],
    };
  },
});
