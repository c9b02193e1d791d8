import { command } from '../../engine/command.js';
import { modifier } from '../../engine/dice.js';
import { amount, flag } from '../../engine/fields.js';
import { oneOf, score, willpower } from '../../engine/inputs.js';
import { refuse } from '../../engine/refusal.js';
import { affects } from '../../engine/stats.js';
import { diceInColumn } from '../../engine/tables.js';
import { counted, listed, paragraph, sentence } from '../../engine/words.js';
import { namedMods, test } from './degree-test.js';
import { RULINGS } from './rulings.js';
import { TABLES } from './tables.js';
import { affectsOthers } from './warp-effect.js';

export const witness = command({
  name: 'astropath witness',
  title: 'Witness to a sending',
  summary: 'Test one bystander against a warp effect',
  notes: 'Only some effects touch others. What a failed Fear test does is in the rulebook.',
  example: '--effect gibberish --wp 40 --logic 55',
  inputs: {
    effect: oneOf('the warp effect', (tables) => tables.keys(TABLES.warpEffects)),
    wp: willpower("the bystander's Willpower"),
    logic: score("the bystander's Logic, to grasp a prophecy").of('actor', 'logic').optional(),
  },
  rolls: {
    witness: '1d100',
    insanity: diceInColumn(TABLES.warpEffects, 'insanity'),
    logic: '1d100',
  },
  mainTest: 'witness',
  namedMods,
  outcome: {
    success: flag('the bystander held firm'),
    degrees: amount('degrees of the Willpower test'),
    insanity: amount('Insanity gained', affects('actor', 'gains', 'insanity')),
    afraid: flag('a Fear test failed'),
    understood: flag('the prophecy was grasped'),
  },

  check({ effect }, tables) {
    if (affectsOthers(tables.row(TABLES.warpEffects, effect))) return;
    const others = tables
      .get(TABLES.warpEffects)
      .rows.filter(affectsOthers)
      .map((row) => row.key);
    refuse(`--effect ${effect} does nothing to others, so there is no test. Those that do are ${listed(others)}.`);
  },

  resolve(input, game) {
    const { dice, tables, rulings } = game;
    const effect = tables.row(TABLES.warpEffects, input.effect);
    const { fear } = effect;
    rulings.cite(RULINGS.fear0, fear === 0);
    const horror =
      fear === undefined
        ? modifier(effect.key, effect.willpower ?? 0)
        : modifier(`Fear ${fear}`, tables.value(TABLES.fear, String(fear)));
    const nerve = test(game, 'witness', input.wp, [...horror, ...input.mods]);
    const insanity = dice.roll('insanity', (!nerve.success && effect.insanity) || '0');
    const logic =
      effect.logic !== undefined &&
      input.logic !== null &&
      test(game, 'logic', input.logic, modifier(effect.key, effect.logic));
    return {
      success: nerve.success,
      degrees: () => nerve.degrees,
      insanity: () => Math.max(0, insanity.total),
      afraid: fear !== undefined && !nerve.success,
      understood: () => logic !== false && logic.success,
    };
  },

  narrate({ input, outcome, tables }) {
    const effect = tables.row(TABLES.warpEffects, input.effect);
    const listened = effect.logic !== undefined && input.logic !== null;
    return {
      verdict: outcome.success ? 'unshaken' : outcome.afraid ? 'afraid' : 'scarred',
      prose: [
        paragraph(
          sentence(effect.text),
          outcome.success && 'The witness mutters a prayer, holds to it, and comes away whole.',
          outcome.afraid &&
            `Terror takes the witness: a Fear test failed by ${counted(outcome.degrees, 'degree')}, whose effect is in the rulebook.`,
          !outcome.success &&
            !outcome.afraid &&
            'It gets in behind the eyes of the witness, and will be waiting there every night.',
          listened &&
            (outcome.understood
              ? 'A pattern stands out of the babble, and the GM says what it foretells.'
              : 'The babble stays babble.'),
        ),
      ],
      changes: [outcome.insanity && `Insanity +${outcome.insanity}`],
    };
  },
});
