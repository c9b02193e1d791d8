import { command } from '../../engine/command.js';
import { amount, flag } from '../../engine/fields.js';
import { score, whole } from '../../engine/inputs.js';
import { refuse } from '../../engine/refusal.js';
import { spokenCount } from '../../engine/spoken.js';
import type { Tables } from '../../engine/tables.js';
import { paragraph } from '../../engine/words.js';
import { RULINGS } from './rulings.js';
import { TABLES } from './tables.js';

function levels(input: { stat: number; track: number | null }, tables: Tables) {
  const full = input.stat * tables.value(TABLES.numbers, 'track-per-stat');
  return { full, start: input.track ?? full };
}

export const track = command({
  name: 'antirad track',
  title: 'Power track',
  summary: "Spend, lose and regain points on a mutant's track",
  notes: 'A mutant has one track for each of six stats. Spending comes first, then loss, then rest.',
  example: '--stat 14 --spend 18 --hours 2',
  inputs: {
    stat: score("the stat's normal value"),
    track: whole('the track as it stands, if not full', 0, 1e6).optional(),
    spend: whole('the check modifier of a power that is used', 0, 1e6).or(0),
    statLoss: score('points lost from the stat').or(0),
    hours: whole('hours of recovery', 0, 1e6).or(0),
  },
  rolls: {},
  roles: { actor: 'the mutant' },
  outcome: {
    success: flag('always true'),
    track: amount('the track afterwards'),
    effectiveStat: amount('the stat as it now counts'),
  },

  check(input, tables) {
    const { full, start } = levels(input, tables);
    const because = `(ruling ${RULINGS.emptyTrack.id})`;
    if (start > full)
      refuse(`--track ${start} is above full, which is ${full} for this stat ${because}. Give ${full} or less.`);
    if (input.spend > start)
      refuse(
        `--spend ${input.spend} is more than the ${start} that the track holds ${because}. Spend less, or rest first.`,
      );
  },

  resolve(input, { tables }) {
    const { full, start } = levels(input, tables);
    const drained = Math.max(0, start - input.spend - input.statLoss);
    const track = Math.min(full, drained + input.hours * tables.value(TABLES.numbers, 'track-per-hour'));
    return { success: true, track, effectiveStat: Math.max(0, Math.min(track, input.stat - input.statLoss)) };
  },

  narrate({ input, outcome, tables, say }) {
    const { full, start } = levels(input, tables);
    const weakened = outcome.effectiveStat < input.stat;
    return {
      verdict: `${outcome.track} of ${full}`,
      prose: [
        paragraph(
          input.spend > 0 && say('spend'),
          input.statLoss > 0 && say('loss'),
          input.hours > 0 && say('rest', { hours: spokenCount(input.hours, 'hour') }),
          say(weakened ? 'weakened' : 'whole'),
        ),
      ],
      changes: [`Track ${start} -> ${outcome.track}`, weakened && `Stat ${input.stat} -> ${outcome.effectiveStat}`],
    };
  },
});
