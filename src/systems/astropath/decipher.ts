import { command, rollNamed } from '../../engine/command.js';
import { modifier } from '../../engine/dice.js';
import { amount, choice, flag } from '../../engine/fields.js';
import { oneOf, score, toggle } from '../../engine/inputs.js';
import { diceInColumn } from '../../engine/tables.js';
import { counted, paragraph, sentence } from '../../engine/words.js';
import { hoursTaken, namedMods, standing, tellPace, test } from './degree-test.js';
import { bandModifier, broadcast, encrypted, range } from './message.js';
import { RULINGS } from './rulings.js';
import { rowByDegrees, TABLES } from './tables.js';

const GAINED = {
  all: 'The whole message is understood.',
  most: 'Most of the message is understood, and the GM chooses what is missing.',
  half: 'Half of the message is understood, and the GM chooses which half.',
  quarter: 'A quarter of the message is understood, and the GM chooses which.',
  none: 'None of the message is understood.',
};

export const decipher = command({
  name: 'astropath decipher',
  title: 'Deciphering',
  summary: 'Work out what a received message means',
  example: '--psyniscience 50 --range nearby-system --coherency garbled --library',
  inputs: {
    psyniscience: score("the recipient's Psyniscience").of('actor', 'psyniscience'),
    range,
    coherency: oneOf('the state in which it was sent', (tables) => tables.keys(TABLES.coherency)),
    broadcast,
    encrypted,
    library: toggle('a large body of astropathic lore is at hand'),
  },
  rolls: {
    decipher: '1d100',
    hours: diceInColumn(TABLES.deciphering, 'hours'),
    'extra-hours': diceInColumn(TABLES.coherency, 'extraHours'),
  },
  mainTest: 'decipher',
  namedMods,
  outcome: {
    success: flag('the decipher test passed'),
    degrees: amount('degrees of that test'),
    understood: choice<keyof typeof GAINED>('all, most, half, quarter or none'),
    hours: amount('hours of work'),
  },

  resolve(input, game) {
    const { dice, tables, rulings } = game;
    const coherency = tables.row(TABLES.coherency, input.coherency);
    const band = bandModifier(tables, input);
    rulings.cite(RULINGS.decipherRange, band.length > 0);
    const reading = test(game, 'decipher', input.psyniscience, [
      ...standing(tables, 'decipher-plain', !input.encrypted, 'unencrypted'),
      ...standing(tables, 'decipher-encrypted', input.encrypted, 'encrypted'),
      ...(rulings.value(RULINGS.decipherRange) === 'on' ? band : []),
      ...modifier(coherency.key, coherency.decipher),
      ...standing(tables, 'library', input.library),
      ...input.mods,
    ]);
    const row = rowByDegrees(tables.get(TABLES.deciphering), reading);
    const hours = dice.roll('hours', row.hours);
    const extra = dice.roll('extra-hours', coherency.extraHours);
    return {
      success: reading.success,
      degrees: reading.degrees,
      understood: row.understood,
      hours: () => hoursTaken(game, hours.total + extra.total, reading),
    };
  },

  narrate({ input, outcome, tables, log }) {
    const hours = counted(outcome.hours, 'hour');
    return {
      verdict: `${outcome.understood} understood`,
      prose: [
        paragraph(
          `The recipient spends ${hours} over the ${input.coherency} message${input.library ? ', with the codices open all around' : ''}.`,
          tellPace(rollNamed(log, 'decipher')),
          sentence(rowByDegrees(tables.get(TABLES.deciphering), outcome).text),
          GAINED[outcome.understood],
        ),
      ],
      changes: [`Deciphering ${hours}`],
    };
  },
});
