import { amount } from '../../engine/fields.js';
import { toggle } from '../../engine/inputs.js';
import { refuse } from '../../engine/refusal.js';
import { counted, paragraph } from '../../engine/words.js';
import { daemonWp, halfItsWillpower, isMighty, rank } from './daemons.js';
import { power } from './power.js';
import { figure } from './tables.js';

const ARRIVALS = {
  lesser: 'a lesser Daemon',
  beast: 'a daemonic beast',
  swarm: 'one chittering scrap of a daemon swarm',
  greater: 'a Greater Daemon',
  prince: 'a Daemon Prince',
};

export const summon = power({
  name: 'summon',
  title: 'Summoning',
  summary: 'Call a Daemon out of the warp',
  notes:
    'It arrives uncontrolled and stunned. To control the first of a mass is to control them all, but each is bound on its own.',
  example: '--wp 70 --daemon-wp 40',
  inputs: { daemonWp, rank, mass: toggle('call back a Daemon summoned before, with its kin') },
  outcome: { count: amount('Daemons that arrive') },
  forbidden: 'by-law',
  sourced: true,
  difficulty: (input, game) => (isMighty(input) ? input.daemonWp : halfItsWillpower(input, game)),

  check(input) {
    if (input.mass && isMighty(input)) refuse(`a Daemon of --rank ${input.rank} comes alone. Leave out --mass.`);
  },

  resolve(cast, input) {
    const psychic = cast();
    if (!input.mass) return { count: psychic.success ? 1 : 0 };
    return { count: input.rank === 'swarm' ? psychic.force : psychic.steps };
  },

  narrate({ input, outcome: { success, count }, tables }) {
    if (!success) {
      return {
        verdict: 'unanswered',
        prose: [
          'The call goes out, and the candles lean toward the middle of the room. Then they straighten. Nothing comes.',
        ],
      };
    }
    const stunned = `stunned for ${counted(figure(tables, 'stun-rounds'), 'round')}`;
    const flags = `--wp ${input.wp} --daemon-wp ${input.daemonWp}`;
    return {
      verdict: count === 1 ? 'it comes' : 'they come',
      prose: [
        count === 1
          ? `The air splits like a wound, and ${ARRIVALS[input.rank]} drags itself through. It is ${stunned}, and it obeys nobody.`
          : `The air splits like a wound, and ${count} Daemons spill through, each on the heels of the last. They are ${stunned}, and they obey nobody. To control the first is to control them all, but each must be bound on its own.`,
      ],
      changes: [`Daemons +${count}`],
      next: [
        `daemon control ${flags}`,
        paragraph('daemon bind', flags, input.rank !== 'lesser' && `--rank ${input.rank}`, '--into CHOICE'),
      ],
    };
  },
});
