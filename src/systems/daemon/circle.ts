import { decimal } from '../../engine/inputs.js';
import { counted, paragraph } from '../../engine/words.js';
import { power } from './power.js';
import { RULINGS } from './rulings.js';
import { figure, standing } from './tables.js';

export const circle = power({
  name: 'circle',
  title: 'Holy circle',
  summary: 'Draw a circle that no Daemon can cross',
  notes:
    'It must be marked out physically, and any break ends it. A failed circle looks like a sound one, so roll it in secret.',
  example: '--wp 65 --radius 8',
  inputs: { radius: decimal('the radius in yards', 0.01, 100_000).or(5) },
  outcome: {},

  modifiers({ radius }, { tables, rulings }) {
    const bands = radius / figure(tables, 'circle-yards');
    rulings.cite(RULINGS.circlePart, bands > 1 && !Number.isInteger(bands));
    return standing(tables, 'circle-band', Math.ceil(bands) - 1, 'radius');
  },

  resolve(cast) {
    cast();
    return {};
  },

  narrate: ({ input, outcome }) => ({
    verdict: outcome.success ? 'sound' : 'flawed',
    prose: [
      `The line is drawn and closed, ${counted(input.radius, 'yard')} from the centre, and the last prayer is said over it. It looks perfect.`,
      paragraph(
        outcome.success
          ? 'It is. No Daemon can cross it until the line is broken, though one can be summoned into it or banished from it.'
          : 'It is only chalk, and any Daemon can step over it.',
        'The caster cannot tell, so this roll is best made in secret.',
      ),
    ],
  }),
});
