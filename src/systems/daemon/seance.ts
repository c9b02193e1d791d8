import { amount } from '../../engine/fields.js';
import { toggle, whole } from '../../engine/inputs.js';
import { affects } from '../../engine/stats.js';
import { counted, paragraph } from '../../engine/words.js';
import { power } from './power.js';
import { RULINGS } from './rulings.js';

export const seance = power({
  name: 'seance',
  title: 'Seance',
  summary: 'Question the dead, or the unconscious',
  notes: 'It needs a corpse under a minute old, a treasured possession, or an unconscious subject.',
  example: '--wp 70 --seconds 30',
  inputs: {
    seconds: whole('how long the questioning goes on, if not just the time won', 0, 1_000_000).optional(),
    unconscious: toggle('the subject is alive and unconscious'),
  },
  outcome: {
    seconds: amount('seconds won'),
    overrun: amount('seconds of questioning beyond them'),
    wpLoss: amount('Willpower that the caster loses', affects('actor', 'loses', 'wp')),
    subjectWpLoss: amount('Willpower that an unconscious subject loses', affects('other', 'loses', 'wp')),
  },

  resolve(cast, input, { rulings }) {
    const seconds = cast().force;
    const questioning = seconds === 0 ? 0 : (input.seconds ?? seconds);
    const overrun = Math.max(0, questioning - seconds);
    rulings.cite(RULINGS.seanceOverrun, input.unconscious && overrun > 0);
    return { seconds, overrun, wpLoss: overrun, subjectWpLoss: input.unconscious ? questioning + overrun : 0 };
  },

  narrate({ input, outcome }) {
    if (!outcome.success)
      return {
        verdict: 'silence',
        prose: ['The caster asks, and listens, and hears only the wind that blows between the worlds.'],
      };
    return {
      verdict: 'it speaks',
      prose: [
        paragraph(
          input.unconscious
            ? "The sleeper's lips move, and the soul answers."
            : 'The room turns cold, and a voice answers from a long way down.',
          `It can be held for ${counted(outcome.seconds, 'second')}, and the GM says what it knows.`,
          outcome.overrun > 0 &&
            `The caster clings on for ${counted(outcome.overrun, 'second')} more, and pays for each in Willpower.`,
          outcome.subjectWpLoss > 0 && 'Every word is dragged out at the cost of the sleeper.',
        ),
      ],
      changes: [
        outcome.wpLoss && `Willpower -${outcome.wpLoss}`,
        outcome.subjectWpLoss && `Subject's Willpower -${outcome.subjectWpLoss}`,
      ],
    };
  },
});
