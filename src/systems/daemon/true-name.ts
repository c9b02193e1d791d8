import { daemonWp, halfItsWillpower } from './daemons.js';
import { power } from './power.js';

export const trueName = power({
  name: 'true-name',
  title: 'True name',
  summary: 'Learn the name and type of a Daemon that is present',
  example: '--wp 75 --daemon-wp 60',
  inputs: { daemonWp },
  outcome: {},
  difficulty: halfItsWillpower,

  resolve(cast) {
    cast();
    return {};
  },

  narrate: ({ input, outcome }) =>
    outcome.success
      ? {
          verdict: 'named',
          prose: [
            "Under all the Daemon's lies there is one sound that it cannot disown, and the caster hears it. The GM tells its name and its type. The name makes it easier to banish.",
          ],
          next: [`daemon banish --wp ${input.wp} --target daemon --target-wp ${input.daemonWp} --true-name`],
        }
      : {
          verdict: 'nameless',
          prose: ['The Daemon offers a hundred names, each in a different voice. None of them is its own.'],
        },
});
