import { command } from '../../engine/command.js';
import { amount, flag } from '../../engine/fields.js';
import { willpower } from '../../engine/inputs.js';
import { affects } from '../../engine/stats.js';
import { counted, paragraph } from '../../engine/words.js';
import { daemonWp } from './daemons.js';
import { forceOf, test } from './margin-test.js';
import { diceFor, roll } from './tables.js';

export const invoke = command({
  name: 'daemon invoke',
  title: 'Invocation',
  summary: 'Call on the Daemon in a bound artefact',
  example: '--wp 55 --daemon-wp 50',
  inputs: { wp: willpower("the bearer's Willpower"), daemonWp },
  rolls: { invoke: '1d100', 'wp-loss': diceFor('invoke-wp-loss') },
  mainTest: 'invoke',
  outcome: {
    success: flag('the Daemon serves'),
    margin: amount('the distance between roll and target'),
    minutes: amount('minutes of service'),
    wpLoss: amount('Willpower that the bearer loses', affects('actor', 'loses', 'wp')),
    possessionRisk: flag('the Daemon now has more Willpower than the bearer'),
  },

  resolve(input, game) {
    const call = test(game, 'invoke', input.wp, input.mods);
    const wpLoss = call.success ? 0 : roll(game, 'wp-loss', 'invoke-wp-loss').total;
    return {
      success: call.success,
      margin: () => call.margin,
      minutes: () => forceOf(game, call),
      wpLoss,
      possessionRisk: input.daemonWp > input.wp - wpLoss,
    };
  },

  narrate: ({ input, outcome }) => ({
    verdict: outcome.success ? 'it serves' : 'it feeds',
    prose: [
      paragraph(
        outcome.success
          ? `The artefact stirs in the bearer's hand, and the thing inside asks what is wanted. It serves for ${counted(outcome.minutes, 'minute')}.`
          : `The bearer reaches into the artefact, and something bites. It gives no service, and takes ${outcome.wpLoss} Willpower.`,
        outcome.possessionRisk &&
          "The Daemon's will is now the stronger of the two, and the GM decides when it tries for possession.",
      ),
    ],
    changes: [outcome.wpLoss && `Willpower ${input.wp} -> ${input.wp - outcome.wpLoss}`],
  }),
});
