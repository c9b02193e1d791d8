import { command, type Given } from '../../engine/command.js';
import { flag, group, orNull } from '../../engine/fields.js';
import { score, toggle } from '../../engine/inputs.js';
import { refuse } from '../../engine/refusal.js';
import { paragraph } from '../../engine/words.js';
import { decipher } from './decipher.js';
import { namedMods } from './degree-test.js';
import { intercept } from './intercept.js';
import { tellPhenomena } from './phenomena.js';
import { receive } from './receive.js';
import { RULINGS } from './rulings.js';
import { send } from './send.js';
import { sendingCosts, tellFocus, tellPreparation, tellTransit, witnessCommand } from './send-story.js';
import { tellWarp } from './warp-effect.js';

const intercepted = { when: (earlier: { interceptorInt?: unknown }) => typeof earlier.interceptorInt === 'number' };

const inputs = {
  ...send.inputs,
  psyniscience: receive.inputs.psyniscience.of('recipient', 'psyniscience'),
  state: receive.inputs.state,
  expecting: receive.inputs.expecting,
  knowsSender: receive.inputs.knowsSender,
  days: receive.inputs.days,
  library: decipher.inputs.library,
  interceptorInt: score("an interceptor's Intelligence").of('interceptor', 'int').optional(),
  senderInt: intercept.inputs.senderInt.of('actor', 'int', intercepted).optional(),
  senderPer: intercept.inputs.senderPer.of('actor', 'per', intercepted),
  block: toggle('the interceptor stops the message on any win'),
};
type Journey = Given<typeof inputs>;

// The inputs of each later leg. The modifiers stay with the focus test.
const leg = (input: Journey) => ({ ...input, encrypted: input.encrypt, mods: [] });
const interception = (input: Journey) => ({
  ...leg(input),
  int: input.interceptorInt ?? 0,
  senderInt: input.senderInt ?? 0,
});
const reception = (input: Journey, sent: { bandsBeyond: number }) => ({ ...leg(input), beyond: sent.bandsBeyond });
const deciphering = (input: Journey, sent: { coherency: string }) => ({ ...leg(input), coherency: sent.coherency });

export const relay = command({
  name: 'astropath relay',
  title: 'Astropathic relay',
  summary: 'Send, intercept, receive and decipher in one go',
  example: '--wp 52 --psy 6 --range nearby-system --contemplate --psyniscience 55',
  inputs,
  rolls: { ...send.rolls, ...intercept.rolls, ...receive.rolls, ...decipher.rolls },
  mainTest: 'focus',
  namedMods,
  outcome: {
    success: flag('the message was received, and some of it understood'),
    send: group('the outcome of send', send.outcome),
    intercept: orNull(group('the outcome of intercept', intercept.outcome)),
    receive: orNull(group('the outcome of receive', receive.outcome)),
    decipher: orNull(group('the outcome of decipher', decipher.outcome)),
  },

  check(input, tables) {
    send.check?.(input, tables);
    if (input.interceptorInt !== null) {
      if (input.senderInt === null) refuse('an interception is a contest: --interceptor-int needs --sender-int too.');
      return;
    }
    const idle =
      (input.block && '--block') ||
      (input.senderInt !== null && '--sender-int') ||
      (input.senderPer !== null && '--sender-per');
    if (idle) refuse(`${idle} counts only against an interceptor. Add --interceptor-int N, or leave it out.`);
  },

  resolve(input, { dice, rulings }) {
    const sent = dice.step(send.resolve, input);
    const caught = input.interceptorInt === null ? null : dice.step(intercept.resolve, interception(input));
    rulings.cite(RULINGS.interceptorListens, () => caught?.success === true);
    const blocked = input.block && caught?.success;
    const heard = blocked ? null : dice.step(receive.resolve, reception(input, sent));
    const read = heard?.success ? dice.step(decipher.resolve, deciphering(input, sent)) : null;
    return {
      success: () => read !== null && read.understood !== 'none',
      send: sent,
      intercept: caught,
      receive: heard,
      decipher: read,
    };
  },

  narrate(scene) {
    const { input, outcome } = scene;
    const sending = { ...scene, outcome: outcome.send };
    const caught =
      outcome.intercept && intercept.narrate({ ...scene, input: interception(input), outcome: outcome.intercept });
    const heard =
      outcome.receive && receive.narrate({ ...scene, input: reception(input, outcome.send), outcome: outcome.receive });
    const read =
      outcome.decipher &&
      decipher.narrate({ ...scene, input: deciphering(input, outcome.send), outcome: outcome.decipher });
    const fate = heard
      ? 'The message is let go on its way.'
      : 'The interceptor closes a fist, and the message goes no farther.';
    const timeline = {
      Preparation: tellPreparation(sending),
      Sending: paragraph(tellFocus(sending), tellWarp(sending), tellPhenomena(sending)),
      Interception: caught && paragraph(...caught.prose, outcome.intercept?.success && fate),
      Transit: heard && tellTransit(sending),
      Reception: heard && paragraph(...heard.prose),
      Deciphering: read && paragraph(...read.prose),
    };
    return {
      verdict: read ? `received, ${read.verdict}` : (heard?.verdict ?? 'blocked'),
      prose: Object.entries(timeline).map(([stage, events]) => events && `${stage}. ${events}`),
      changes: [...sendingCosts(sending), ...(heard?.changes ?? []), ...(read?.changes ?? [])],
      next: [witnessCommand(sending), ...(caught?.next ?? [])],
    };
  },
});
