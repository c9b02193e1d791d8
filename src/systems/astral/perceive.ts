import { command } from '../../engine/command.js';
import { modifier } from '../../engine/dice.js';
import { flag } from '../../engine/fields.js';
import { score } from '../../engine/inputs.js';
import { background, penalty, will } from './inputs.js';
import { RULINGS } from './rulings.js';
import { ATTEMPT_FIELDS, attempt } from './success-roll.js';

export const perceive = command({
  name: 'astral perceive',
  title: 'Astral sight',
  summary: 'Open the astral sight and look',
  notes:
    'The sight can also find astral targets for a magical weapon. It is free with Magery 0, and costs 10 points for one Trained by a Master.',
  example: '--will 13 --per 14 --background 3',
  inputs: {
    will,
    per: score("the character's Perception").of('actor', 'per'),
    acuteVision: score('levels of Acute Vision').of('actor', 'acute-vision').or(0),
    obstruction: penalty('the penalty for what is in the way'),
    background,
  },
  rolls: { will: '3d6', perception: '3d6' },
  mainTest: 'perception',
  outcome: {
    success: flag('the character saw what there was to see'),
    opened: flag('the sight opened'),
    ...ATTEMPT_FIELDS,
  },

  resolve(input, game) {
    game.rulings.cite(RULINGS.twoRolls);
    const opening = attempt(game, 'will', input.will);
    if (!opening.success) return { success: false, opened: false, impossible: opening.impossible, margin: 0 };
    const { success, impossible, margin } = attempt(game, 'perception', input.per, [
      ...modifier('Acute Vision', input.acuteVision),
      ...modifier('obstruction', -input.obstruction),
      ...modifier('background', -input.background),
      ...input.mods,
    ]);
    return { success, opened: true, impossible, margin };
  },

  narrate({ outcome: { success, opened, impossible, margin } }) {
    if (!opened) {
      return impossible
        ? { verdict: 'impossible', prose: ['There is too little will left even to try for the sight.'] }
        : {
            verdict: 'the sight stays shut',
            prose: ['The character strains to look past the surface of things, and the world stays stubbornly solid.'],
          };
    }
    const opening = 'The solid world greys, and every living thing lights up from within.';
    if (impossible)
      return {
        verdict: 'blinded',
        prose: [`${opening} But there is so much in the way that nothing could be picked out.`],
      };
    return success
      ? {
          verdict: 'seen',
          prose: [`${opening} What is there stands out plainly, and the GM tells what a margin of ${margin} reveals.`],
        }
      : {
          verdict: 'nothing seen',
          prose: [`${opening} The auras smear together, and whatever is there goes unnoticed.`],
        };
  },
});
