import { command } from '../../engine/command.js';
import { amount, flag } from '../../engine/fields.js';
import { whole, willpower } from '../../engine/inputs.js';
import { LIMITS } from '../../engine/limits.js';
import { affects } from '../../engine/stats.js';
import { turnsOnAutomatic } from '../../engine/tests.js';
import { counted } from '../../engine/words.js';
import { ask } from './margin-test.js';
import { RULINGS } from './rulings.js';
import { figure } from './tables.js';

export const familiarStrain = command({
  name: 'daemon familiar-strain',
  title: 'Familiar strain',
  summary: 'Test a master of several familiars, day by day',
  example: '--wp 61 --days 5',
  inputs: {
    wp: willpower("the master's Willpower"),
    days: whole('days with more than one familiar', 1, LIMITS.days.most).or(1),
  },
  rolls: { 'strain.N': '1d100' },
  mainTest: 'strain.N',
  outcome: {
    success: flag('no test failed'),
    insanity: amount('Insanity that the master gains', affects('actor', 'gains', 'insanity')),
  },

  resolve(input, game) {
    const daily = ask(game, input.wp, input.mods);
    const { failures } = game.dice.count('strain', input.days, daily);
    game.rulings.cite(
      RULINGS.auto,
      [5, 96].some((roll) => turnsOnAutomatic(roll, daily.target)),
    );
    return { success: failures === 0, insanity: failures * figure(game.tables, 'strain-insanity') };
  },

  narrate: ({ input, outcome }) => ({
    verdict: outcome.success ? 'steady' : 'fraying',
    prose: [
      `For ${counted(input.days, 'day')} the master looks out through too many eyes, and ${
        outcome.success
          ? 'never forgets which pair is home.'
          : `is not always sure which pair is home. That is ${outcome.insanity} Insanity.`
      }`,
    ],
    changes: [outcome.insanity && `Insanity +${outcome.insanity}`],
  }),
});
