import { amount } from '../../engine/fields.js';
import { oneOf } from '../../engine/inputs.js';
import { refuse } from '../../engine/refusal.js';
import { counted } from '../../engine/words.js';
import { daemonWp, halfItsWillpower } from './daemons.js';
import { power } from './power.js';

const PATRONS = ['undivided', 'khorne', 'nurgle', 'slaanesh', 'tzeentch'] as const;

export const control = power({
  name: 'control',
  title: 'Daemon control',
  summary: 'Force a Daemon to obey for some days',
  notes: 'The Daemon, and those that it commands, must keep the caster from harm. Afterwards nothing holds it.',
  example: '--wp 80 --daemon-wp 50',
  inputs: {
    daemonWp,
    patron: oneOf("the caster's patron", PATRONS).optional(),
    daemonPatron: oneOf("the Daemon's patron", PATRONS).optional(),
  },
  outcome: { days: amount('days of obedience') },
  forbidden: 'by-ruling',
  difficulty: halfItsWillpower,

  check({ patron, daemonPatron }) {
    const sworn = [patron, daemonPatron].every((god) => god !== null && god !== 'undivided');
    if (sworn && patron !== daemonPatron) {
      refuse(
        `a Daemon of ${daemonPatron} will not serve a follower of ${patron}. --patron and --daemon-patron must agree, or one be undivided.`,
      );
    }
  },

  resolve: (cast) => ({ days: cast().force }),

  narrate: ({ outcome: { success, days } }) =>
    success
      ? {
          verdict: 'it obeys',
          prose: [
            `Will locks with will, and it is the Daemon that kneels. For ${counted(days, 'day')} it obeys, with all that it commands, and must keep the caster from harm. After that nothing holds it, and it will remember.`,
          ],
          changes: [`Obeys for ${counted(days, 'day')}`],
        }
      : {
          verdict: 'defied',
          prose: ['The Daemon hears the words of command to the end, and laughs. It is free, and it knows who tried.'],
        },
});
