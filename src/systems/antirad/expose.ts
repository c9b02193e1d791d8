import { command, type Given } from '../../engine/command.js';
import { type Game, modifier } from '../../engine/dice.js';
import { amount, flag, orNull } from '../../engine/fields.js';
import { score, toggle, whole } from '../../engine/inputs.js';
import { LIMITS } from '../../engine/limits.js';
import { affects } from '../../engine/stats.js';
import { chance } from '../../engine/tests.js';
import { counted, paragraph } from '../../engine/words.js';
import { RULINGS } from './rulings.js';
import { ars, written } from './severity.js';
import { TABLES } from './tables.js';

const inputs = {
  ars,
  chr: score("the character's Charisma").of('actor', 'chr'),
  arr: score('Anti-Radiation Resistance, as a percentage').of('actor', 'arr'),
  turns: whole('turns spent in the area', 0, LIMITS.days.most),
  classed: toggle('a Psi(-9) character, who loses no Charisma').of('actor', 'classed'),
};

function firstFailure(input: Given<typeof inputs>, safeTurns: number, { dice, tables }: Game) {
  for (let turn = safeTurns + 1; turn <= input.turns; turn++) {
    const severity = Math.min(input.ars, turn - safeTurns);
    const row = tables.row(TABLES.severity, written(severity));
    const resistance = chance(input.arr, [...modifier(`shock at ARS ${row.key}`, row.shock), ...input.mods]);
    if (!dice.test(`resist.${turn}`, resistance).success) return { turn, severity, row };
  }
  return null;
}

export const expose = command({
  name: 'antirad expose',
  title: 'Anti-radiation',
  summary: 'Expose a character to an anti-radiated area',
  notes:
    'Chr and Cml are lost for good. The source does not say what a Sanity is; it reads as the mirror of an insanity, and the GM picks it.',
  example: '--ars 4 --chr 9 --arr 55 --turns 10',
  inputs,
  rolls: { 'resist.N': '1d100', sanity: '1d100' },
  mainTest: 'resist.N',
  outcome: {
    success: flag('the character is not infected'),
    safeTurns: amount('turns before the first roll'),
    infectedTurn: orNull(amount('the turn of the infection')),
    severity: orNull(amount('the effective severity in that turn')),
    chrLoss: amount('Charisma lost', affects('actor', 'loses-for-good', 'chr')),
    cmlLoss: amount('Comeliness lost', affects('actor', 'loses-for-good', 'cml')),
    hpPerHour: amount('hit points lost each hour'),
    glowFeet: amount('how far the glow reaches'),
    glowSeverity: amount("the glow's own severity"),
    sanity: flag('the character develops a Sanity'),
  },

  resolve(input, game) {
    const { dice, rulings } = game;
    const safeTurns = Math.max(0, Math.floor(input.chr - input.ars));
    rulings.cite(RULINGS.safeTurns, safeTurns > 0 || input.ars < 1);
    const infection = firstFailure(input, safeTurns, game);
    const row = infection?.row;
    rulings.cite(RULINGS.infectionRow, infection !== null && infection.severity < input.ars);
    rulings.cite(RULINGS.degeneration, infection !== null);
    const sanity = row?.sanity ? dice.test('sanity', chance(row.sanity)) : null;
    return {
      success: infection === null,
      safeTurns,
      infectedTurn: infection?.turn ?? null,
      severity: infection?.severity ?? null,
      chrLoss: input.classed ? 0 : (row?.chrLoss ?? 0),
      cmlLoss: row?.cmlLoss ?? 0,
      hpPerHour: infection?.severity ?? 0,
      glowFeet: row?.glowFeet ?? 0,
      glowSeverity: row?.glowSeverity ?? 0,
      sanity: () => sanity?.success ?? false,
    };
  },

  narrate({ input, outcome }) {
    const { safeTurns, severity } = outcome;
    if (severity === null) {
      const prose =
        input.turns <= safeTurns
          ? `The air prickles, but force of personality keeps it out. The character is gone after ${counted(input.turns, 'turn')}, with ${counted(safeTurns - input.turns, 'safe turn')} to spare.`
          : `The anti-radiation finds its way in, and for ${counted(input.turns - safeTurns, 'turn')} it gnaws. The body throws it off every time, and the character walks out clean.`;
      return { verdict: 'clean', prose: [prose] };
    }
    const glow =
      outcome.glowSeverity > 0
        ? `which is itself an area of ARS ${written(outcome.glowSeverity)}`
        : 'too weak to harm others';
    return {
      verdict: `infected at ARS ${written(severity)}`,
      prose: [
        paragraph(
          `In turn ${outcome.infectedTurn} it takes hold. The features slacken and coarsen, for good, and the skin gives off a sickly glow for ${counted(outcome.glowFeet, 'foot', 'feet')} around, ${glow}.`,
          `The body will lose ${counted(outcome.hpPerHour, 'hit point')} an hour until Remove Curse is cast.`,
          input.classed && 'A Psi(-9) keeps all Charisma.',
          outcome.sanity && 'The mind goes terribly clear: the character develops a Sanity, which the GM picks.',
        ),
      ],
      changes: [
        outcome.chrLoss && `Chr -${outcome.chrLoss}`,
        outcome.cmlLoss && `Cml -${outcome.cmlLoss}`,
        `Hit points -${outcome.hpPerHour} an hour`,
      ],
      next: [`antirad cure --ars ${written(severity)} --hp N --hours N`],
    };
  },
});
