import { resultOf, rollNamed, type Scene, type Story } from '../../engine/command.js';
import type { Outcome } from '../../engine/fields.js';
import { option } from '../../engine/replay-line.js';
import { counted, type Line, listed, paragraph, present, sentence, signed } from '../../engine/words.js';
import { tellPace } from './degree-test.js';
import { tellPhenomena } from './phenomena.js';
import type { Sending, SentFields } from './send.js';
import { TABLES } from './tables.js';
import { affectsOthers, tellWarp } from './warp-effect.js';

type SendScene = Scene<Sending, Outcome<SentFields>>;

export function tellPreparation({ input, outcome, tables, log }: SendScene): Line {
  const hours = counted(outcome.prepHours, 'hour');
  if (input.contemplate === null) {
    return input.encrypt
      ? `The astropath spends ${hours} knotting the message into cipher, and none in contemplation.`
      : 'There is no time for contemplation.';
  }
  const price = present([
    input.burnFatigue && `${counted(resultOf(log, 'burn-fatigue'), 'level')} of fatigue`,
    input.burnWounds && counted(resultOf(log, 'burn-wounds'), 'wound'),
  ]);
  return paragraph(
    `For ${hours}, ${tables.row(TABLES.contemplation, input.contemplate).text}, the astropath turns words into symbols${input.encrypt ? ' and knots them into cipher' : ''}.`,
    rollNamed(log, 'contemplate')?.test?.success ? 'They come willingly.' : 'Each one has to be fought for.',
    tellPace(rollNamed(log, 'contemplate')),
    price.length > 0 && `The body is burnt to feed the work, at a price of ${listed(price)}.`,
  );
}

export function tellFocus({ input, outcome, tables }: SendScene): string {
  const effort = input.fettered
    ? 'With power held on a short chain, the'
    : input.push
      ? 'Pushing past all safe limits, the'
      : 'The';
  const place = tables.row(TABLES.ranges, input.range).title;
  const aim = input.broadcast ? `cries out to every mind as far as ${place}` : `reaches for ${place}`;
  return `${effort} astropath ${aim}. ${sentence(tables.row(TABLES.coherency, outcome.coherency).text)}`;
}

function transitTime({ transit, transitUnit }: SendScene['outcome']): string {
  return transitUnit === 'instant' ? 'no time at all' : counted(transit, transitUnit.slice(0, -1));
}

export function tellTransit({ outcome }: SendScene): string {
  return paragraph(
    `The crossing takes ${transitTime(outcome)}.`,
    outcome.bandsBeyond > 0 &&
      `The signal is spent ${counted(outcome.bandsBeyond, 'band')} short of its goal, and will be hard to hear.`,
  );
}

export function sendingCosts({ outcome }: SendScene): Line[] {
  return [
    outcome.prepHours && `Preparation ${counted(outcome.prepHours, 'hour')}`,
    outcome.transit && `Transit ${transitTime(outcome)}`,
    outcome.fatigue && `Fatigue +${outcome.fatigue}`,
    outcome.wounds && `Wounds -${outcome.wounds}`,
  ];
}

export function witnessCommand({ outcome, tables }: SendScene): Line {
  const effect = tables.row(TABLES.warpEffects, outcome.warpEffect);
  return affectsOthers(effect) && `astropath witness ${option('--effect', effect.key)} --wp N`;
}

export function tellSending(scene: SendScene): Story {
  const { input, outcome } = scene;
  const message = paragraph('--psyniscience N', option('--range', input.range), input.broadcast && '--broadcast');
  return {
    verdict: `sent, ${outcome.coherency}`,
    prose: [
      paragraph(tellPreparation(scene), tellFocus(scene), tellTransit(scene)),
      tellWarp(scene),
      tellPhenomena(scene),
    ],
    changes: [...sendingCosts(scene), `Deciphering ${signed(outcome.decipherModifier)}`],
    next: [
      witnessCommand(scene),
      paragraph('astropath receive', message, outcome.bandsBeyond && `--beyond ${outcome.bandsBeyond}`),
      paragraph(
        'astropath decipher',
        message,
        option('--coherency', outcome.coherency),
        input.encrypt && '--encrypted',
      ),
    ],
  };
}
