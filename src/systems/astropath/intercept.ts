import { command } from '../../engine/command.js';
import { modifier } from '../../engine/dice.js';
import { amount, choice, flag } from '../../engine/fields.js';
import { score } from '../../engine/inputs.js';
import type { DegreeResult } from '../../engine/tests.js';
import { paragraph, sentence } from '../../engine/words.js';
import { namedMods, standing, test } from './degree-test.js';
import { broadcast, encrypted } from './message.js';
import { RULINGS } from './rulings.js';
import { rowByDegrees, TABLES } from './tables.js';

function contest(
  interceptor: DegreeResult,
  sender: DegreeResult,
  tensAhead: number,
): { success: boolean; degrees: number } {
  if (!interceptor.success)
    return { success: false, degrees: sender.success ? sender.degrees + interceptor.degrees : 0 };
  if (!sender.success) return { success: true, degrees: interceptor.degrees };
  const lead = interceptor.degrees - sender.degrees;
  return { success: (lead || tensAhead || sender.roll - interceptor.roll) > 0, degrees: Math.abs(lead) };
}

export const intercept = command({
  name: 'astropath intercept',
  title: 'Interception',
  summary: "Catch another astropath's message in flight",
  example: '--int 48 --sender-int 36 --sender-per 40',
  inputs: {
    int: score("the interceptor's Intelligence").of('actor', 'int'),
    senderInt: score("the sender's Intelligence").of('other', 'int'),
    broadcast,
    encrypted,
    senderPer: score("the sender's Perception, to learn who tried").of('other', 'per').optional(),
  },
  rolls: { intercept: '1d100', sender: '1d100', perception: '1d100' },
  mainTest: 'intercept',
  namedMods,
  outcome: {
    success: flag('the interceptor won'),
    degrees: amount('degrees of the contest'),
    result: choice('what came of it'),
    identified: flag('the sender gained a hint of who it was'),
  },

  resolve(input, game) {
    const { tables, rulings } = game;
    const interceptor = test(game, 'intercept', input.int, [
      ...standing(tables, 'intercept-encrypted', input.encrypted, 'encrypted'),
      ...standing(tables, 'intercept-broadcast', input.broadcast, 'broadcast'),
      ...input.mods,
    ]);
    const sender = test(game, 'sender', input.senderInt);
    const result = contest(interceptor, sender, Math.floor(input.int / 10) - Math.floor(input.senderInt / 10));
    const row = rowByDegrees(tables.get(TABLES.interception), result);
    rulings.cite(RULINGS.opposed);
    rulings.cite(RULINGS.intercept2, !result.success && result.degrees === 2);
    const perception =
      row.perception !== undefined &&
      input.senderPer !== null &&
      test(game, 'perception', input.senderPer, modifier(row.key, row.perception));
    return { ...result, result: row.key, identified: () => perception !== false && perception.success };
  },

  narrate({ input, outcome, tables }) {
    const row = tables.row(TABLES.interception, outcome.result);
    const noticed = row.perception !== undefined;
    const looked = outcome.identified
      ? 'The sender catches the taste of that mind, and the GM gives the hint.'
      : 'The sender casts about, but the intruder is gone.';
    return {
      verdict: `${outcome.success ? 'caught' : 'missed'}, ${outcome.result}`,
      prose: [paragraph(sentence(row.text), noticed && input.senderPer !== null && looked)],
      next: [
        noticed &&
          input.senderPer === null &&
          paragraph('astropath test --score N', row.perception && `--mod ${row.perception}`),
      ],
    };
  },
});
