import type { Scene, Story } from '../../engine/command.js';
import { resultOf, rollNamed } from '../../engine/command.js';
import type { Outcome } from '../../engine/fields.js';
import { spokenCount } from '../../engine/spoken.js';
import type { Phrase } from '../../engine/words.js';
import { counted, listed, paragraph, present, signed } from '../../engine/words.js';
import { paceNote } from './degree-test.js';
import { phenomenaNotes, tellPhenomena } from './phenomena.js';
import type { Sending, SentFields } from './send-declaration.js';
import { TABLES } from './tables.js';
import { tellWarp, warpNotes } from './warp-effect.js';

type SendScene = Scene<Sending, Outcome<SentFields>>;

function tellPreparation({ input, outcome, log, say }: SendScene): string {
  const hours = spokenCount(outcome.prepHours, 'hour');
  if (input.contemplate === null) return input.encrypt ? say('cipher', { hours }) : say('hasty');
  return paragraph(
    say(`contemplate.${input.contemplate}`, { hours }),
    say(rollNamed(log, 'contemplate')?.test?.success ? 'symbols.willing' : 'symbols.stubborn'),
    input.encrypt && say('knot'),
    input.burnFatigue && say('burn.fatigue'),
    input.burnWounds && say('burn.wounds'),
  );
}

function tellFocus({ input, outcome, tables, names, say, sayRow }: SendScene): string {
  const place = tables.row(TABLES.ranges, input.range).title;
  const aim = input.broadcast ? `cry.${input.range}` : names.recipient ? 'seek' : 'reach';
  return paragraph(
    say(aim, { place }),
    input.fettered && say('fettered'),
    input.push && say('push'),
    sayRow(TABLES.coherency, tables.row(TABLES.coherency, outcome.coherency), `coherency.${outcome.coherency}`),
  );
}

export function tellTransit({ outcome: { transit, transitUnit, bandsBeyond }, say }: SendScene): string {
  const brief = transitUnit === 'instant' || transitUnit === 'rounds';
  return paragraph(
    brief ? say(`crossing.${transitUnit}`) : say('transit', { time: spokenCount(transit, transitUnit.slice(0, -1)) }),
    bandsBeyond > 0 && say(bandsBeyond > 1 ? 'spent' : 'faint'),
  );
}

/** From the first hour of preparation to the last of what the warp does, in paragraphs. */
export function tellTrance(scene: SendScene): Phrase[] {
  return [
    paragraph(tellPreparation(scene), tellFocus(scene)),
    paragraph(tellWarp(scene), scene.sayDown('actor')),
    tellPhenomena(scene),
  ];
}

export function sendingNotes(scene: SendScene): Phrase[] {
  const { input, outcome, log } = scene;
  const burnt = present([
    input.burnFatigue && `${counted(resultOf(log, 'burn-fatigue'), 'level')} of fatigue`,
    input.burnWounds && counted(resultOf(log, 'burn-wounds'), 'wound'),
  ]);
  return [
    paceNote('Contemplation', rollNamed(log, 'contemplate'), outcome.prepHours - resultOf(log, 'encrypt')),
    burnt.length > 0 && `Burnt for it: ${listed(burnt)}.`,
    outcome.bandsBeyond > 0 &&
      `The signal falls ${counted(outcome.bandsBeyond, 'band')} short, which the recipient pays for.`,
    ...warpNotes(scene),
    ...phenomenaNotes(scene),
    input.message !== null && `The message: "${input.message}"`,
  ];
}

export function sendingCosts({ outcome }: SendScene): Phrase[] {
  return [
    outcome.prepHours && `Preparation ${counted(outcome.prepHours, 'hour')}`,
    outcome.transit && `Transit ${counted(outcome.transit, outcome.transitUnit.slice(0, -1))}`,
    outcome.fatigue && `Fatigue +${outcome.fatigue}`,
    outcome.wounds && `Wounds -${outcome.wounds}`,
  ];
}

/** What the warp did, which the GM needs even in one line. */
export function sendingAlarms({ outcome: { warpEffect, phenomenon, peril } }: SendScene): Phrase[] {
  return [
    `warp effect: ${warpEffect}`,
    peril === null ? phenomenon && `phenomenon: ${phenomenon}` : `Perils: ${peril}`,
  ];
}

export function tellSending(scene: SendScene): Story {
  const [trance, ...aftermath] = tellTrance(scene);
  return {
    verdict: `sent, ${scene.outcome.coherency}`,
    prose: [paragraph(trance, tellTransit(scene)), ...aftermath],
    notes: sendingNotes(scene),
    alarms: sendingAlarms(scene),
    changes: [...sendingCosts(scene), `Deciphering ${signed(scene.outcome.decipherModifier)}`],
  };
}
