import { amount, flag } from '../../engine/fields.js';
import { affects } from '../../engine/stats.js';
import { counted, paragraph } from '../../engine/words.js';
import { daemonWp } from './daemons.js';
import { resists } from './margin-test.js';
import { power } from './power.js';
import { diceFor, figure, roll, TABLES } from './tables.js';

export const sanctuary = power({
  name: 'sanctuary',
  title: 'Sanctuary',
  summary: 'Raise a ward that burns Daemons and throws them out',
  notes: 'A Daemon tests if it is inside or tries to enter. One that stays is burnt at the end of every round.',
  example: '--wp 72 --daemon-wp 55',
  inputs: { daemonWp: daemonWp.optional() },
  rolls: { resist: '1d100', damage: diceFor('sanctuary-expelled', 'sanctuary-stays') },
  outcome: {
    radiusYards: amount('the radius'),
    expelled: flag('the Daemon is thrown to the edge'),
    damage: amount('hit points that the Daemon loses', affects('other', 'loses', 'hp')),
    stunRounds: amount('rounds for which it is stunned'),
  },

  resolve(cast, input, game) {
    const { force } = cast();
    const radiusYards = force / figure(game.tables, 'margin-per-yard');
    if (force === 0 || input.daemonWp === null) return { radiusYards, expelled: false, damage: 0, stunRounds: 0 };
    const expelled = !resists(game, 'resist', input.daemonWp, force);
    const damage = roll(game, 'damage', expelled ? 'sanctuary-expelled' : 'sanctuary-stays');
    return {
      radiusYards,
      expelled,
      damage: () => damage.total,
      stunRounds: expelled ? figure(game.tables, 'stun-rounds') : 0,
    };
  },

  narrate({ input, outcome, tables }) {
    if (!outcome.success)
      return {
        verdict: 'no refuge',
        prose: ['A thin light gathers about the caster, gutters, and lets the dark back in.'],
      };
    const damage = counted(outcome.damage, 'hit point');
    const daemon = outcome.expelled
      ? `The Daemon is hurled to its edge, loses ${damage}, and lies stunned for ${counted(outcome.stunRounds, 'round')}.`
      : `The Daemon stands in it, smoking. It loses ${damage} at the end of this round, and ${tables.row(TABLES.dice, 'sanctuary-stays').dice} for each later round that it stays.`;
    return {
      verdict: outcome.expelled ? 'daemon expelled' : 'warded',
      prose: [
        paragraph(
          `Clean light spreads ${counted(outcome.radiusYards, 'yard')} around the caster.`,
          input.daemonWp === null
            ? "A Daemon that is in it, or enters it, must test Willpower less the caster's margin."
            : daemon,
        ),
      ],
      changes: [outcome.damage && `Daemon's hit points -${outcome.damage}`],
    };
  },
});
