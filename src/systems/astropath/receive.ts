import { command } from '../../engine/command.js';
import { type Game, type Modifier, modifier } from '../../engine/dice.js';
import { amount, choice, flag } from '../../engine/fields.js';
import { oneOf, score, toggle, whole } from '../../engine/inputs.js';
import { LIMITS } from '../../engine/limits.js';
import { option } from '../../engine/replay-line.js';
import { counted, paragraph } from '../../engine/words.js';
import { namedMods, standing, test } from './degree-test.js';
import { bandModifier, broadcast, range } from './message.js';
import { RULINGS } from './rulings.js';
import { TABLES } from './tables.js';

type Result = 'received' | 'lost' | 'dismissed' | 'pending';

interface Listening {
  readonly day: number;
  readonly psyniscience: number;
  readonly modifiers: readonly Modifier[];
  readonly mayRetry: boolean;
}

function listen({ day, psyniscience, modifiers, mayRetry }: Listening, game: Game): { result: Result } {
  const pickup = test(game, `pickup.${day}`, psyniscience, modifiers);
  if (pickup.success) return { result: 'received' };
  if (pickup.degrees >= game.tables.value(TABLES.numbers, 'lost-degrees')) return { result: 'lost' };
  return { result: mayRetry ? 'pending' : 'dismissed' };
}

export const receive = command({
  name: 'astropath receive',
  title: 'Astropathic reception',
  summary: 'Listen for a message, one test a day',
  notes: 'A bad failure loses the message for good. --expecting and --knows-sender count only for a broadcast.',
  example: '--psyniscience 50 --range nearby-system --state meditative',
  inputs: {
    psyniscience: score("the recipient's Psyniscience").of('actor', 'psyniscience'),
    range,
    broadcast,
    beyond: whole("range bands past the signal's strength", 0, 100).or(0),
    state: oneOf("the recipient's state of mind", (tables) => tables.keys(TABLES.states)).or('normal'),
    expecting: toggle('the recipient expects the broadcast'),
    knowsSender: toggle("the recipient knows the broadcast's sender"),
    days: whole('the most days to listen', 1, LIMITS.days.most).or(30),
  },
  rolls: { 'pickup.N': '1d100' },
  mainTest: 'pickup.N',
  namedMods,
  outcome: {
    success: flag('the message was received'),
    result: choice<Result>('received, lost, dismissed or pending'),
    days: amount('days of listening'),
  },

  resolve(input, { dice, tables, rulings }) {
    const signal = input.broadcast
      ? [
          ...standing(tables, 'beyond-broadcast', input.beyond, 'bands beyond'),
          ...standing(tables, 'knows-sender', input.knowsSender, 'known sender'),
        ]
      : [...bandModifier(tables, input), ...standing(tables, 'beyond-focused', input.beyond, 'bands beyond')];
    const modifiers = [...modifier(input.state, tables.value(TABLES.states, input.state)), ...signal, ...input.mods];
    const mayRetry = !input.broadcast || input.expecting;

    let day = 0;
    let result: Result = 'pending';
    while (result === 'pending' && day < input.days) {
      day++;
      result = dice.step(listen, { day, psyniscience: input.psyniscience, modifiers, mayRetry }).result;
    }
    rulings.cite(RULINGS.signalStrength, input.beyond > 0);
    rulings.cite(RULINGS.broadcastRetry, input.broadcast && (day > 1 || result === 'pending'));
    return { success: result === 'received', result, days: day };
  },

  narrate({ input, outcome: { result, days }, tables }) {
    const ending = {
      received: "Then it comes, a rush of another mind's dreams, and is caught and held. It has yet to be deciphered.",
      lost: 'Something brushes past, is clutched at too hard, and comes apart. The message is gone for good.',
      dismissed:
        'A far voice rises and falls among all the others, and is taken for noise. There will be no second try.',
      pending: 'Nothing takes shape. The message is still out there, and the listening can go on.',
    }[result];
    return {
      verdict: result,
      prose: [
        `For ${counted(days, 'day')}, ${tables.row(TABLES.states, input.state).text}, the recipient lies open to the warp. ${ending}`,
      ],
      changes: [`Listening ${counted(days, 'day')}`],
      next: [
        result === 'received' &&
          paragraph(
            `astropath decipher --psyniscience ${input.psyniscience}`,
            option('--range', input.range),
            input.broadcast && '--broadcast',
            '--coherency CHOICE',
          ),
      ],
    };
  },
});
