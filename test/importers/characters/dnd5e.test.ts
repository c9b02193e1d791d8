import { describe, expect, test } from 'vitest';
import { parseCharacterFile } from '../../../src/importers/characters/formats.js';
import { reportOmissions } from '../../../src/importers/report.js';

/** Returns the first character's stats, and the report of what was left out. */
function read(content) {
  const { used, leftOut } = parseCharacterFile(JSON.stringify(content), 'the text', { stats: new Map(), inUse: [] });
  return { stats: Object.fromEntries(used[0].stats), report: reportOmissions(leftOut).join('\n') };
}

const SCORES = { str: 14, dex: 12, con: 10, int: 10, wis: 10, cha: 10 };
const monster = (fields) => ({ name: 'Newt', source: 'Home', ac: [12], hp: { average: 9 }, ...SCORES, ...fields });
const actor = (items, traits = {}) => ({
  name: 'Newt',
  type: 'npc',
  system: {
    abilities: Object.fromEntries(Object.entries(SCORES).map(([key, value]) => [key, { value }])),
    attributes: { ac: { calc: 'flat', flat: 12 }, hp: { max: 9 } },
    traits,
  },
  items,
});

describe('a resistance', () => {
  test.each([
    ['acid; While wet: cold; fire', 'acid', 'while wet: cold, fire'],
    ['acid; slashing; piercing; bludgeoning from iron', 'acid', 'slashing, piercing, bludgeoning from iron'],
    ['slashing; piercing and bludgeoning from iron', 'slashing', 'piercing, bludgeoning from iron'],
    ['acid, cold, or fire', undefined, 'acid, cold, or fire'],
  ])('keeps its condition in %j', (custom, resists, clause) => {
    const { stats, report } = read(actor([], { dr: { custom } }));
    expect(stats.resists).toBe(resists);
    expect(report).toBe(`left out: 1 resistance or immunity with a condition ("${clause}").`);
  });

  test("to Foundry's physical type has a condition", () => {
    expect(read(actor([], { dr: { value: ['physical'] } })).report).toContain(
      'with a condition ("bludgeoning, piercing, slashing from nonmagical attacks")',
    );
  });

  test('is reported whole, or cut between words', () => {
    const note = `from ${'very '.repeat(12)}blunt spoons`;
    expect(read(monster({ resist: [{ resist: ['slashing'], note }] })).report).toContain(`"slashing ${note}"`);
    expect(read(monster({ resist: [{ resist: ['slashing'], note: 'wooden '.repeat(40) }] })).report).toContain(
      ' wooden..."',
    );
  });

  test('after a conditional entry of 5etools stays plain', () => {
    expect(read(monster({ resist: [{ preNote: 'While wet:', resist: ['fire'] }, 'cold'] })).stats.resists).toBe('cold');
  });
});

describe("an attack's text", () => {
  const readJab = (text) =>
    read(monster({ action: [{ name: 'Jab', entries: [`{@atk mw} {@hit 3} to hit. ${text}`] }] }));

  test.each([
    [
      '{@h}4 (1d4 + 2) acid damage. Or {@hit 5} to hit. {@h}3 (1d6) acid damage.',
      '1d4+2',
      'acid',
      'in some cases 1d6 acid',
    ],
    ['{@h}4 (1d4 + 2) Cold or Fire damage.', '1d4+2', undefined, 'cold or fire damage'],
    ['{@h}4 (1d4 + 2) damage of any type.', '1d4+2', undefined, 'its type, which was not found'],
    ['{@h}4 (1d4 + 2) cold, magic damage.', '1d4+2', 'cold', 'cold, magic damage'],
    ['{@h}4 ({@damage 1d4 + 2}) punti di gelo.', '1d4+2', undefined, 'its type, which was not found'],
    ['{@h}4 (1d4 + 2 cold damage), and it slips.', '1d4+2', 'cold', 'a further effect'],
    ['{@h}1 cold damage, and it is prone.', '1', 'cold', 'an effect (prone)'],
    ['{@h}4 (1d4 + 2) cold damage and 4 (1d6 + 1) cold damage. It slips.', '1d4+1d6+3', 'cold', 'a further effect'],
    [
      '{@h}2 (1d4) cold damage, or 3 (1d6) cold damage if wet, plus 1 cold damage.',
      '1d4+1',
      'cold',
      'in some cases 1d6 cold',
    ],
    [
      '{@h}2 (1d4) cold damage, or 2 (1d4) cold damage plus 2 (1d4) cold damage if wet.',
      '1d4',
      'cold',
      'in some cases 1d4 cold',
    ],
  ])('%s', (text, damage, type, extra) => {
    const { stats, report } = readJab(text);
    expect([stats['jab.bonus'], stats['jab.damage'], stats['jab.type']]).toEqual(['3', damage, type]);
    expect(report).toBe(`left out: 1 part of an attack ("Jab: ${extra}").`);
  });

  test.each(['{@h}1d4 + 2 + its age cold damage.', '{@h}It must make a DC 9 save or take 2 (1d4) cold damage.'])(
    'gives no weapon if the damage of every hit is not known: %s',
    (text) => expect(readJab(text).report).toContain('1 attack without a skill or damage that wyrd can roll ("Jab")'),
  );

  test('names an action with damage and a saving throw, and counts others', () => {
    const action = [
      { name: 'Sneeze {@recharge 5}', entries: ['A {@dc 11} save, or 7 ({@damage 2d6}) acid damage.'] },
      { name: 'Wink', entries: ['A {@dc 11} save, or it blushes.'] },
    ];
    expect(read(monster({ action })).report).toBe(
      'left out: 1 action with damage and a saving throw ("Sneeze (recharge 5-6)").\nleft out: 1 action.',
    );
  });
});
